# run: render
# run: render interpolated fps=144
extends "res://tests/support/pixels.gd"
## What a speed looks like, frame by frame.


func test_a_slowed_figure_and_the_camera_that_follows_it_move_on_every_frame():
	for in_3d in [false, true]:
		for is_followed in [false, true]:
			var level = add(Node.new())
			var hero = _hero(level, in_3d)
			var camera = flat_camera() if in_3d else add(Camera2D.new())
			camera.reparent(hero if is_followed else level)
			Heft.set_speed(hero, 0.25)
			await ticks(4)
			var steps = await _steps(Color.BLUE if is_followed else Color.RED)
			var step = (-60.0 if is_followed else 60.0) / fps() * 5
			check(steps.all(func(one): return absf(one - step) <= 1.0), str(step, steps))
			level.free()


func test_particles_fly_at_their_node_s_speed_and_keep_their_own_speed_scale():
	var flight = {direction = Vector3.RIGHT, spread = 0.0, gravity = Vector3.ZERO}
	var fast = {initial_velocity_min = 200.0, initial_velocity_max = 200.0}
	var material = add(ParticleProcessMaterial.new(), flight.merged(fast), null)
	var flat = {direction = Vector2.RIGHT, spread = 0.0, gravity = Vector2.ZERO}.merged(fast)
	for kind in [GPUParticles2D, CPUParticles2D]:
		var one = {amount = 1, lifetime = 9.0, speed_scale = 2.0, texture = texture(Color.RED)}
		one.merge({process_material = material} if kind == GPUParticles2D else flat)
		var emitter = add(kind.new(), one.merged({position = Vector2(20, 120)}))
		Heft.set_speed(emitter, 0.25)
		await seconds(0.2)
		var start = (await find(Color.RED)).centre.x
		await seconds(0.5)
		near((await find(Color.RED)).centre.x - start, 50.0, 6.0)
		await frames(1)
		equal(emitter.speed_scale, 2.0)
		emitter.free()


## How far a colour moves to the right in each of a dozen frames.
func _steps(color):
	var steps = []
	var last = (await find(color)).centre.x
	for frame in 12:
		await frames(1)
		var now = (await find(color)).centre.x
		steps.append(now - last)
		last = now
	return steps


## A red hero who runs 1,200 px a second at full speed, past a blue post.
func _hero(level, in_3d):
	var hero = Runner3D.new() if in_3d else Runner2D.new()
	add(hero, {}, level)
	if in_3d:
		cube(Color.RED, {}, hero)
		cube(Color.BLUE, {position = Vector3(3, 3, 0)}, level)
	else:
		sprite(Color.RED, {}, hero)
		sprite(Color.BLUE, {position = Vector2(60, -60)}, level)
	return hero


class Runner2D:
	extends CharacterBody2D

	func _physics_process(_delta):
		velocity.x = 1200.0
		move_and_slide()


class Runner3D:
	extends CharacterBody3D

	func _physics_process(_delta):
		velocity.x = 60.0
		move_and_slide()
