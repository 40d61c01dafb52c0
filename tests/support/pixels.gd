@tool
extends "res://tests/support/suite.gd"
## For suites that run with `render`, in a window of 320 × 240.

const CENTRE = Vector2(160, 120)


## The next frame that is drawn.
func shot(viewport = get_viewport()):
	await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()


## The pixels of one colour: how many, their centre and their bounds.
func blob(image, color, tolerance = 0.12):
	var found = {count = 0, centre = Vector2.ZERO, bounds = Rect2()}
	var wanted = Vector3(color.r, color.g, color.b)
	var data = image.get_data()
	var stride = data.size() / image.get_height()
	var last_row = PackedByteArray()
	var columns = []
	for y in image.get_height():
		# Most rows are the same as the one above.
		var row = data.slice(y * stride, (y + 1) * stride)
		if row != last_row:
			last_row = row
			columns = []
			for x in image.get_width():
				var pixel = image.get_pixel(x, y)
				if wanted.distance_to(Vector3(pixel.r, pixel.g, pixel.b)) < tolerance:
					columns.append(x)
		for x in columns:
			var square = Rect2(x, y, 1, 1)
			found.bounds = found.bounds.merge(square) if found.count else square
			found.centre += square.get_center()
			found.count += 1
	found.centre /= maxi(found.count, 1)
	return found


func find(color, viewport = get_viewport()):
	return blob(await shot(viewport), color)


func texture(color, size = Vector2i(20, 20)):
	var image = Image.create(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


func sprite(color, properties = {}, parent = self):
	return add(Sprite2D.new(), properties.merged({texture = texture(color)}), parent)


func cube(color, properties = {}, parent = self):
	var look = {albedo_color = color, shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED}
	var mesh = add(BoxMesh.new(), {material = add(StandardMaterial3D.new(), look, null)}, null)
	return add(MeshInstance3D.new(), properties.merged({mesh = mesh}), parent)


## A 3D camera that draws a metre as 20 pixels.
func flat_camera():
	var lens = {
		projection = Camera3D.PROJECTION_ORTHOGONAL, size = 12.0, position = Vector3(0, 0, 10)
	}
	return add(Camera3D.new(), lens)


## Waits for short effects to end, and checks that the picture is as it was.
func ends_as(before):
	await frames_at_60(20)
	check((await shot()).get_data() == before.get_data(), "nothing is left over")
