extends Node
## Fits the demo to a phone that is held upright, and changes scene.

const WIDE: Vector2i = Vector2i(960, 540)
## Half as many pixels across make everything twice as large.
const UPRIGHT: Vector2i = Vector2i(480, 480)


func _ready() -> void:
	get_window().size_changed.connect(_fit)
	_fit()


## Deferred, because the engine hands a tap to a button twice: as a click, and then as a touch.
static func open(from: Node, scene_name: String) -> void:
	from.get_tree().change_scene_to_file.call_deferred("res://demo/%s.tscn" % scene_name)


static func is_upright(node: Node) -> bool:
	return node.get_window().size.aspect() < 1.0


func _fit() -> void:
	var window: Window = get_window()
	var upright: bool = is_upright(self)
	window.content_scale_size = UPRIGHT if upright else WIDE
	window.content_scale_aspect = (
		Window.CONTENT_SCALE_ASPECT_EXPAND if upright else Window.CONTENT_SCALE_ASPECT_KEEP
	)


func _process(_delta: float) -> void:
	var eye: Camera3D = get_viewport().get_camera_3d()
	if eye:
		eye.keep_aspect = Camera3D.KEEP_WIDTH if is_upright(self) else Camera3D.KEEP_HEIGHT
