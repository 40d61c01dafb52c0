extends Node
## A whole impact in one call, with a switch for each effect.

const Arena := preload("res://demo/arena/arena.gd")
const Hud := preload("res://demo/common/hud.gd")
const EFFECTS: Array[String] = ["Shake", "Flash", "Squash", "Knock", "Number", "Rumble"]

# Copies, so that the switches do not change the presets for other scenes.
var light: HeftImpact = preload("res://addons/heft/presets/light.tres").duplicate()
var heavy: HeftImpact = preload("res://addons/heft/presets/heavy.tres").duplicate()
var explosion: HeftImpact = preload("res://addons/heft/presets/explosion.tres").duplicate()

@onready var _arena: Arena = $Arena
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_hud.add_meters(_arena.shake)
	_hud.add_button("Light hit", strike.bind(light, 12))
	_hud.add_button("Heavy hit", strike.bind(heavy, 48))
	_hud.add_button("Explosion", explode)
	_hud.add_switch("Hit-stop", true, _switch_stop)
	for effect: String in EFFECTS:
		_hud.add_switch(effect, true, _set_on_all.bind(effect.to_lower() + "_enabled"))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		strike(light, 12)


func strike(impact: HeftImpact, damage: int) -> void:
	_hit(impact, _arena.swing(), damage)


func explode() -> void:
	for enemy: Node in _arena.enemies:
		_hit(explosion, enemy, 99)


func _hit(impact: HeftImpact, enemy: Node, damage: int) -> void:
	impact.play_from(enemy, _arena.hero.global_position, 1.0, damage)


func _switch_stop(on: bool) -> void:
	_set_on_all(HeftImpact.STOP_HIT_STOP if on else HeftImpact.STOP_NONE, "stop_mode")


func _set_on_all(value: Variant, property: String) -> void:
	for impact: HeftImpact in [light, heavy, explosion]:
		impact.set(property, value)
