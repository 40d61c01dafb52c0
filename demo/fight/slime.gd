extends CharacterBody2D
## Creeps up to its prey, glows red, and bites. It overwrites `velocity` on every tick.

signal bit

const GRAVITY: float = 1900.0
const WIND_UP_SECONDS: float = 0.7
const STAGGER_SECONDS: float = 0.45

var prey: Node2D
var health: int = 40
var speed: float = 110.0
var reach: float = 75.0

var _wind_up: float = 0.0
var _stagger: float = 0.0

@onready var _sprite: Sprite2D = $Sprite2D


func _physics_process(delta: float) -> void:
	velocity = Vector2(0.0, velocity.y + GRAVITY * delta)
	_stagger -= delta
	if prey and health > 0 and _stagger <= 0.0:
		_hunt(delta)
	_sprite.self_modulate = Color.WHITE.lerp(Color(2.2, 0.5, 0.5), _wind_up / WIND_UP_SECONDS)
	move_and_slide()


func take(damage: int) -> void:
	health -= damage
	_wind_up = 0.0
	_stagger = STAGGER_SECONDS
	if health <= 0:
		var fade := create_tween()
		fade.tween_property(self, ^"modulate:a", 0.0, 0.25).set_delay(0.3)
		fade.tween_callback(queue_free)


func _hunt(delta: float) -> void:
	var gap: Vector2 = prey.position - position
	_sprite.flip_h = gap.x < 0.0
	if _wind_up == 0.0 and absf(gap.x) > reach:
		velocity.x = signf(gap.x) * speed
		return
	_wind_up += delta
	if _wind_up >= WIND_UP_SECONDS:
		_wind_up = 0.0
		_stagger = STAGGER_SECONDS
		if gap.length() < reach + 20.0:
			bit.emit()
