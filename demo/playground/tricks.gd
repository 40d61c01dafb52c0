extends RefCounted
## What each button of the playground asks of Heft. The calls are the same in 2D and 3D.

const Arena := preload("res://demo/arena/arena.gd")
const Spin := preload("res://demo/playground/spin.gd")
const PRESETS: String = "res://addons/heft/presets"
const SHAKES: String = "res://addons/heft/presets/shakes"
## The presets that are for the player's own figure or camera.
const ON_THE_HERO: Array[String] = [
	"first_person_hurt", "hurt", "landing", "pistol", "recoil", "rifle", "shotgun"
]
const ON_EVERYONE: Array[String] = ["blast", "explosion", "horde"]

var arena: Arena
var effects: Dictionary = {
	"Nudge": HeftNudge.new(),
	"Flinch": HeftFlinch.new(),
	"Fling": HeftFling.new(),
	"Dissolve": HeftDissolve.new(),
	"Afterimages": HeftAfterimages.new(),
	"Property": HeftProperty.new(),
	"Slow": HeftSlow.new(),
	"Screen flash": HeftScreenFlash.new(),
	"Vignette": HeftVignette.new(),
	"Shockwave": HeftShockwave.new(),
	"Aberration": HeftAberration.new(),
	"Impact frame": HeftImpactFrame.new(),
	"Muffle": HeftMuffle.new(),
	"Your own": Spin.new(),
}

var _parts_off: Dictionary = {}
var _loops: Dictionary = {}
var _low_health := HeftVignette.new()


func _init() -> void:
	effects.Property.property = "scale"
	effects.Slow.duration = 2.0
	effects.Muffle.duration = 1.5


func play_preset(title: String) -> void:
	var impact: HeftImpact = load(PRESETS.path_join(title + ".tres")).duplicate()
	for part: String in _parts_off:
		if part == "stop":
			impact.stop_mode = HeftImpact.STOP_NONE
		else:
			impact.set(part + "_enabled", false)
	if title == "dash":
		impact.play_with(arena.hero, {"direction": arena.dash()})
	elif title in ON_THE_HERO:
		impact.play_from(arena.hero, arena.enemies[0].global_position)
	else:
		for enemy: Node in arena.enemies if title in ON_EVERYONE else [arena.swing()]:
			impact.play_with(enemy, {"attacker": arena.hero, "text": 24})
			if title == "kill":
				arena.replace(enemy)


func play_effect(title: String) -> void:
	var enemy: Node = arena.swing()
	effects.Property.peak = enemy.scale * 1.4
	effects[title].play_with(enemy, {"attacker": arena.hero})
	# These show only on something that moves, or on a sound.
	if title in ["Afterimages", "Slow"]:
		arena.scatter()
	elif title == "Muffle":
		arena.ring()


func switch_part(on: bool, part: String) -> void:
	if on:
		_parts_off.erase(part)
	else:
		_parts_off[part] = true


## The two nodes at their simplest.
func punch(trauma: float, seconds: float) -> void:
	arena.swing()
	arena.shake.add_trauma(trauma)
	arena.hit_stop.freeze(seconds)


## Every enemy is thrown back, but the one that was hit hangs there first.
func hold_one() -> void:
	var victim: Node = arena.swing()
	Heft.hold(victim, 0.6)
	Heft.vibrate(victim, 0.1 if arena.is_3d() else 6.0, 0.6)
	arena.scatter()


func slow_motion() -> void:
	Heft.slow_motion(0.25, 1.0)
	arena.scatter()


func kick() -> void:
	arena.shake.kick(Vector2.UP)


func zoom() -> void:
	Heft.punch_zoom(arena.hero, 0.12)


func blast(source: String) -> void:
	Heft.shake_at(arena.get(source), 1.0, 14.0 if arena.is_3d() else 380.0)
	Heft.flash(arena.get(source), Color.ORANGE)


func run_machine(on: bool) -> void:
	arena.emitter.continuous = on


func show_low_health(on: bool) -> void:
	_low_health.sustain(arena.hero, 0.7 if on else 0.0)


func play_shake(shake: HeftShake) -> void:
	_loops[shake] = Heft.play_shake(arena.hero, shake)


func keep_shaking(on: bool, shake: HeftShake) -> void:
	if on:
		play_shake(shake)
	else:
		_loops[shake].fade_out()
