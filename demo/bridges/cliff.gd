@tool
extends StaticBody3D
## One side of the gorge: grass on layers of rock. Its edge is at the origin, and faces -z.

const SIZE := Vector3(60, 14, 16)
const ROCK: Array[Color] = [Color("a8644f"), Color("8a4f55"), Color("6d4258"), Color("533a5c")]


func _ready() -> void:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = SIZE
	shape.position = Vector3(0, -SIZE.y, SIZE.z) / 2.0
	add_child(shape)
	_add_box(Vector3(0, -0.15, SIZE.z / 2.0), Vector3(SIZE.x, 0.3, SIZE.z), Color("4fae72"))
	for layer: int in ROCK.size():
		for column: int in 8:
			var depth: float = 0.15 + fmod(column * 0.618 + layer * 0.41, 1.0) * 0.7 - 0.2 * layer
			var centre := Vector3((column - 3.5) * 7.5, -2.0 - 3.4 * layer, SIZE.z / 2.0 + depth)
			_add_box(centre, Vector3(7.5, 3.4, SIZE.z), ROCK[layer].darkened(0.1 * (column % 2)))
	for x: float in [-11.0, -6.5, -3.6, 4.2, 8.0, 12.5]:
		var tree := CylinderMesh.new()
		tree.top_radius = 0.0
		tree.bottom_radius = 0.9
		tree.height = 2.6
		tree.radial_segments = 7
		_add_mesh(tree, Vector3(x, 1.3, 5.0 + 2.0 * sin(x * 5.0)), Color("2f8f5b"))


func _add_box(centre: Vector3, size: Vector3, color: Color) -> void:
	var box := BoxMesh.new()
	box.size = size
	_add_mesh(box, centre, color)


func _add_mesh(mesh: PrimitiveMesh, centre: Vector3, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = centre
	add_child(instance)
