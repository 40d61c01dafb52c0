extends Node
## The shake rule in plain GDScript, for comparison.

var trauma := 1.0
var sustain := 1.0
var decay := 1.4
var trauma_power := 2.0
var frequency := 22.0
var max_offset := Vector2(28, 20)
var max_roll := deg_to_rad(3.5)

var _time := 0.0
var _offset := Vector2.ZERO
var _roll := 0.0
var _noise := FastNoiseLite.new()

@onready var _camera: Camera2D = get_parent()


func _ready() -> void:
	_noise.noise_type = FastNoiseLite.TYPE_PERLIN
	_noise.fractal_type = FastNoiseLite.FRACTAL_NONE
	_noise.frequency = 1.0


func _process(delta: float) -> void:
	_time += delta * frequency
	var shake := pow(trauma, trauma_power)
	var offset := (
		max_offset
		* shake
		* Vector2(_noise.get_noise_2d(_time, 0.37), _noise.get_noise_2d(_time, 47.37))
	)
	var roll := max_roll * shake * _noise.get_noise_2d(_time, 94.37)
	_camera.rotation += roll - _roll
	_camera.offset += offset - _offset
	_offset = offset
	_roll = roll
	trauma = maxf(trauma - decay * delta, sustain)
