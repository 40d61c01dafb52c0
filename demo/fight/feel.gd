extends RefCounted
## Everything that the fight asks of Heft. The other scripts are the game, and know nothing of it.

const Sounds := preload("res://demo/common/sounds.gd")
const SPARKS: PackedScene = preload("res://demo/fight/sparks.tscn")

## With this off, the same game plays with no Heft at all.
var is_on: bool = true

var light: HeftImpact = _preset("light", Sounds.thump(420.0, 0.14, 0.6, 0.7))
var heavy: HeftImpact = _preset("heavy", Sounds.thump(240.0, 0.3, 0.5, 0.5))
var finisher: HeftImpact = _preset("finisher", Sounds.thump(150.0, 1.0, 0.55, 0.35))
var hurt: HeftImpact = _preset("hurt", Sounds.thump(700.0, 0.25, 0.25, 0.3))
var landing: HeftImpact = _preset("landing", Sounds.thump(120.0, 0.1, 0.4, 0.1))

var _green: LabelSettings = _style(Color("8dffa9"), 28)
var _trail := HeftAfterimages.new()
var _low_health := HeftVignette.new()


func _init() -> void:
	finisher.effects = [HeftImpactFrame.new(), HeftMuffle.new()]
	hurt.effects = [HeftVignette.new()]
	for impact: HeftImpact in [light, heavy, finisher]:
		impact.scene = SPARKS
	light.max_trauma = 0.5
	heavy.launch_height = 40.0
	heavy.number_style = _style(Color.GOLD, 32)
	finisher.number_style = _style(Color.GOLD, 32)
	hurt.number_style = _style(Color("ff6b5e"), 28)


func hit(impact: HeftImpact, attacker: Node2D, victim: Node2D, damage: int) -> void:
	if is_on:
		var way := Vector2(1.0 if victim.position.x >= attacker.position.x else -1.0, 0.0)
		var contact: Vector2 = victim.global_position + Vector2.UP * 40.0 - way * 16.0
		impact.play_with(victim, {"direction": way, "at": contact, "text": damage})


func land(body: Node2D) -> void:
	if is_on:
		landing.play(body, 0.7)


## Bullet time, for all but the hero.
func dodge(hero: Node2D) -> void:
	if is_on:
		hero.add_to_group(&"heft_full_speed")
		Heft.slow_motion(0.2, 1.2)
		_trail.play(hero)


func heal(head: Node2D, amount: int) -> void:
	if is_on:
		Heft.number(head, "+%d" % amount, _green)


func show_health(hero: Node2D, share: float) -> void:
	_low_health.sustain(hero, maxf(0.8 - 2.0 * share, 0.0) if is_on else 0.0)


func alarm(hud: CanvasLayer) -> void:
	if is_on:
		Heft.shake_node(hud, 0.7)


static func _preset(title: String, sound: AudioStream) -> HeftImpact:
	var impact: HeftImpact = load("res://addons/heft/presets/%s.tres" % title).duplicate()
	impact.sound = sound
	return impact


static func _style(color: Color, size: int) -> LabelSettings:
	var style: LabelSettings = Heft.number_style.duplicate()
	style.font_color = color
	style.font_size = size
	return style
