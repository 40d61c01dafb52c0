# run: render interpolated fps=144
# run: render interpolated 120hz
# run: render interpolated forward
extends "res://tests/support/pixels.gd"
## What physics interpolation draws around a stop.

const SPEED = 480.0

var _edge = 0.0


func test_the_picture_never_steps_back_and_goes_on_smoothly():
	Heft.hit_stop_budget = 1.0
	flat_camera()
	for in_3d in [false, true]:
		for length in [0.05, 0.3]:
			var mark = cube(Color.RED) if in_3d else sprite(Color.RED)
			mark.position = Vector3(-7, 0, 0) if in_3d else Vector2(20, 120)
			mark.reset_physics_interpolation()
			var speed = SPEED / 20 if in_3d else SPEED
			each(func(delta): mark.position.x += speed * delta, true).reparent(mark)
			_edge = 0.0
			var before = await _steps(0.08)
			Heft.hit_stop(length)
			var during = await _steps(length)
			var after = await _steps(0.3)
			mark.free()
			check((before + during + after).min() >= 0.0, str(before, during, after))
			equal(during.slice(1).max(), 0.0, "still in the stop:")
			while after[0] == 0.0:
				after.pop_front()
			# The first step may be a short one. An edge is read to within a pixel.
			var usual = SPEED / fps()
			for step in [after.slice(1).min(), after.max()]:
				near(step, usual, usual * 0.25 + 1.0, str(after))


## How far the mark's left edge moves in each of the next frames.
func _steps(duration):
	var steps = []
	for frame in frames_in(duration):
		var image = await shot()
		var edge = 0.0
		while edge < 319 and image.get_pixel(edge, 120).r < 0.9:
			edge += 1
		steps.append(edge - _edge)
		_edge = edge
	return steps
