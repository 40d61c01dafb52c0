extends Node3D
## A first-person range for the gun presets. The game assigns the camera's rotation on every frame.

const Device := preload("res://demo/controls/device.gd")
const Gun := preload("res://demo/range/gun.gd")
const Hud := preload("res://demo/common/hud.gd")
const Sounds := preload("res://demo/common/sounds.gd")
const HANDHELD: HeftShake = preload("res://addons/heft/presets/shakes/handheld.tres")
const SPARKS: PackedScene = preload("res://demo/range/sparks.tscn")
const RADIANS_PER_PIXEL: float = 0.0025
const RADIANS_PER_SECOND: float = 1.2

var is_heft_on: bool = true
var gun: Gun
## Yaw and pitch.
var aim := Vector2(0.0, -0.11)

var _on_slime: HeftImpact = preload("res://addons/heft/presets/light.tres").duplicate()
var _on_stone := HeftImpact.new()
var _sway: HeftShakeHandle
var _cooldown: float = 0.0

@onready var _camera: Camera3D = $Camera
@onready var _hand: Node3D = $Camera/Hand
@onready var _hud: Hud = $Hud


func _enter_tree() -> void:
	Heft.number_sum_time = 0.4
	Heft.number_depth_test = true


func _exit_tree() -> void:
	Heft.number_sum_time = 0.0
	Heft.number_depth_test = false
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _ready() -> void:
	for impact: HeftImpact in [_on_slime, _on_stone]:
		impact.scene = SPARKS
		impact.shake_enabled = false
		impact.rumble_enabled = false
		impact.stop_mode = HeftImpact.STOP_NONE
	_on_slime.knock_distance_3d = 0.15
	_on_slime.sound = Sounds.thump(520.0, 0.1, 0.3, 0.4)
	_on_stone.flash_enabled = false
	_on_stone.squash_enabled = false
	_hud.controls.click_action = &"ui_accept"
	_hud.add_action("Fire", &"ui_accept", fire)
	_hud.add_action("Next gun", &"special", next_gun)
	_hud.add_switch("Hand-held", &"extra", false, _switch_sway)
	_hud.add_switch("Heft", &"toggle", true, func(on: bool) -> void: is_heft_on = on)
	next_gun()
	Heft.warm_up()


func _unhandled_input(event: InputEvent) -> void:
	if Device.is_real_click(event) and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		aim -= event.screen_relative * RADIANS_PER_PIXEL


func _process(delta: float) -> void:
	aim -= Input.get_vector(&"left", &"right", &"up", &"down") * RADIANS_PER_SECOND * delta
	aim.y = clampf(aim.y, -1.2, 1.2)
	_camera.rotation = Vector3(aim.y, aim.x, 0.0)
	_cooldown -= delta
	if Input.is_action_pressed(&"ui_accept"):
		fire()


func next_gun() -> void:
	gun = _hand.get_child((gun.get_index() + 1) % _hand.get_child_count() if gun else 0)
	for other: Gun in _hand.get_children():
		other.visible = other == gun
	$Hud/GunName.text = gun.name


func fire() -> void:
	if _cooldown > 0.0:
		return
	_cooldown = gun.seconds_between_shots
	gun.cycle()
	if is_heft_on:
		gun.recoil.play(_camera)
	for pellet: int in gun.pellets:
		var stray := Vector2.from_angle(randf() * TAU) * randf() * deg_to_rad(gun.spread_degrees)
		_shoot(_camera.global_basis * Vector3(stray.x, stray.y, -1.0))


func _shoot(direction: Vector3) -> void:
	var eye: Vector3 = _camera.global_position
	var ray := PhysicsRayQueryParameters3D.create(eye, eye + direction * 40.0)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
	if not hit or not is_heft_on:
		return
	var options: Dictionary = {"at": hit.position, "direction": direction}
	if hit.collider is CharacterBody3D:
		_on_slime.play_with(hit.collider, options.merged({"text": gun.damage}))
	else:
		_on_stone.play_with(hit.collider, options)


func _switch_sway(on: bool) -> void:
	if on:
		_sway = Heft.play_shake(_camera, HANDHELD)
	else:
		_sway.fade_out()
