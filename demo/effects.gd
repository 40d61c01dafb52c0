extends Node
## The presets that come with sparks, sounds and effects, and an effect written in GDScript.

const Arena := preload("res://demo/arena/arena.gd")
const Hud := preload("res://demo/common/hud.gd")
const Spin := preload("res://demo/effects/spin.gd")
const ENEMY: PackedScene = preload("res://demo/arena/enemy_3d.tscn")
const KILL: HeftImpact = preload("res://addons/heft/presets/kill.tres")
const DASH: HeftImpact = preload("res://addons/heft/presets/dash.tres")
const PARRY: HeftImpact = preload("res://addons/heft/presets/parry.tres")
const BLAST: HeftImpact = preload("res://addons/heft/presets/blast.tres")
const HURT: HeftImpact = preload("res://addons/heft/presets/first_person_hurt.tres")

var is_health_low: bool = false

var _low_health := HeftVignette.new()

@onready var _arena: Arena = $Arena
@onready var _hud: Hud = $Hud


func _ready() -> void:
	for title: String in ["Slash", "Jab", "Blow"]:
		var impact: HeftImpact = load("res://addons/heft/presets/%s.tres" % title.to_lower())
		_hud.add_button(title, strike.bind(impact))
	_hud.add_button("Kill", kill)
	_hud.add_button("Dash", dash)
	_hud.add_button("Parry", strike.bind(PARRY))
	_hud.add_button("Blast", blast)
	_hud.add_button("Hurt", hurt)
	_hud.add_switch("Low health", false, _switch_low_health)
	var glint := HeftProperty.new()
	glint.property = "scale"
	glint.peak = Vector3.ONE * 1.4
	var own := HeftImpact.new()
	own.effects = [Spin.new(), glint]
	_hud.add_button("Your own", strike.bind(own))
	Heft.warm_up()


func strike(impact: HeftImpact) -> void:
	impact.play_with(_arena.swing(), {attacker = _arena.hero, text = 24})


## The enemy is simply freed, and another walks in.
func kill() -> void:
	var enemy: Node3D = _arena.swing()
	KILL.play_with(enemy, {attacker = _arena.hero, text = 99})
	enemy.queue_free()
	var next: Node3D = ENEMY.instantiate()
	next.position = enemy.position.normalized() * 7.0
	enemy.add_sibling(next)
	_arena.enemies[_arena.enemies.find(enemy)] = next


func dash() -> void:
	var hero: Node3D = _arena.hero
	var there: float = 2.0 if hero.position.z < 1.0 else 0.0
	DASH.play_with(hero, {direction = Vector3(0, 0, there - hero.position.z)})
	create_tween().tween_property(hero, ^"position:z", there, 0.25)


func blast() -> void:
	for enemy: Node3D in _arena.enemies:
		BLAST.play_from(enemy, _arena.hero.global_position)


func hurt() -> void:
	var enemy: Node3D = _arena.enemies.pick_random()
	HURT.play_from(_arena.hero, enemy.global_position)


func _switch_low_health(on: bool) -> void:
	is_health_low = on
	_low_health.sustain(_arena.hero, 0.7 if on else 0.0)
