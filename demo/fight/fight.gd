extends Node2D
## A small brawler: waves of slimes, each larger than the last. feel.gd has all of its Heft calls.

const Device := preload("res://demo/controls/device.gd")
const Feel := preload("res://demo/fight/feel.gd")
const Hero := preload("res://demo/fight/hero.gd")
const Hud := preload("res://demo/common/hud.gd")
const Slime := preload("res://demo/fight/slime.gd")
const SLIME: PackedScene = preload("res://demo/fight/slime.tscn")

const WAVES: Array[int] = [2, 5, 12, 28]
const FULL_HEALTH: int = 100
const SWORD_REACH: float = 135.0
const FINISHER_REACH: float = 330.0
const SWINGS_FOR_A_FINISHER: float = 6.0
## After a bite, the hero is safe for this long.
const MERCY_SECONDS: float = 0.9
const NEWS_SECONDS: float = 2.5

var feel := Feel.new()
var health: int = FULL_HEALTH
## From 0 to 1. A finisher takes all of it.
var charge: float = 0.0
var wave: int = 0

var _has_begun: bool = false
var _mercy: float = 0.0
var _news_seconds: float = 0.0

@onready var hero: Hero = $Hero
@onready var _slimes: Node2D = $Slimes
@onready var _hud: Hud = $Hud
@onready var _banner: Label = $Hud/Banner


func _ready() -> void:
	_hud.add_meter("Health", func() -> float: return float(health) / FULL_HEALTH)
	_hud.add_meter("Finisher", func() -> float: return charge)
	_hud.controls.is_side_view = true
	_hud.controls.click_action = &"ui_accept"
	_hud.add_action("Strike", &"ui_accept")
	_hud.add_action("Jump", &"up")
	_hud.add_action("Dodge", &"extra")
	_hud.add_action("Finisher", &"special", _try_to_finish)
	_hud.add_switch("Heft", &"toggle", true, func(on: bool) -> void: feel.is_on = on)
	hero.swung.connect(_on_swung)
	hero.landed.connect(feel.land.bind(hero))
	hero.dodged.connect(feel.dodge.bind(hero))
	start_wave(0)
	Heft.warm_up()


func _physics_process(delta: float) -> void:
	_mercy -= delta
	if hero.velocity.x != 0.0:
		_begin()
	if _slimes.get_child_count() == 0:
		var healed: int = mini(30, FULL_HEALTH - health)
		if healed > 0:
			health += healed
			feel.heal($Hero/Head, healed)
		start_wave(wave + 1)
	feel.show_health(hero, float(health) / FULL_HEALTH)
	_news_seconds -= delta
	if _news_seconds <= 0.0:
		var is_ready: bool = charge >= 1.0
		_banner.text = (
			Device.caption("Finisher ready", &"special") if is_ready else "Wave %d" % (wave + 1)
		)


func start_wave(number: int) -> void:
	wave = number
	for old: Node in _slimes.get_children():
		old.queue_free()
	var count: int = WAVES[mini(wave, WAVES.size() - 1)]
	var is_horde: bool = count > 10
	for at: int in count:
		var slime: Slime = SLIME.instantiate()
		var spread: float = fmod(at * 0.618, 1.0)
		slime.position = Vector2((1 - at % 2 * 2) * (230.0 + 150.0 * spread), 100.0)
		slime.position.y -= 420.0 + 25.0 * at if _has_begun else 0.0
		slime.scale = Vector2.ONE * (0.5 + 0.25 * spread if is_horde else 1.0)
		slime.health = 20 if is_horde else 40
		slime.speed = 70.0 + 90.0 * fmod(at * 0.377, 1.0)
		slime.reach = 60.0 + 40.0 * spread
		slime.prey = hero if _has_begun else null
		slime.bit.connect(_on_bit.bind(slime))
		_slimes.add_child(slime)


func finish() -> void:
	charge = 0.0
	hero.spin()
	_strike(feel.finisher, 99, -FINISHER_REACH, FINISHER_REACH)


func _try_to_finish() -> void:
	if charge < 1.0:
		_announce("Strike to charge the finisher")
	elif _slimes_within(-FINISHER_REACH, FINISHER_REACH).is_empty():
		_announce("Nobody is in reach")
	else:
		finish()


func _announce(news: String) -> void:
	_banner.text = news
	_news_seconds = NEWS_SECONDS


## The slimes wait for the player's first move.
func _begin() -> void:
	if not _has_begun:
		_has_begun = true
		for slime: Slime in _slimes.get_children():
			slime.prey = hero


func _on_swung(is_heavy: bool) -> void:
	_begin()
	if _strike(feel.heavy if is_heavy else feel.light, 24 if is_heavy else 8, -20.0, SWORD_REACH):
		charge = minf(charge + 1.001 / SWINGS_FOR_A_FINISHER, 1.0)


## Says whether there was anyone to hit.
func _strike(impact: HeftImpact, damage: int, near: float, far: float) -> bool:
	var victims: Array[Node] = _slimes_within(near, far)
	for slime: Slime in victims:
		slime.take(damage)
		feel.hit(impact, hero, slime, damage)
	return not victims.is_empty()


## The living ones from `near` to `far` pixels in front of the hero.
func _slimes_within(near: float, far: float) -> Array[Node]:
	var is_within := func(slime: Slime) -> bool:
		var gap: Vector2 = slime.position - hero.position
		var ahead: float = gap.x * hero.facing
		return slime.health > 0 and ahead >= near and ahead <= far and absf(gap.y) < 110.0
	return _slimes.get_children().filter(is_within)


func _on_bit(slime: Slime) -> void:
	if _mercy > 0.0 or hero.is_dodging():
		return
	_mercy = MERCY_SECONDS
	health -= 10
	feel.hit(feel.hurt, slime, hero, 10)
	feel.alarm(_hud)
	if health <= 0:
		_announce("You fell in wave %d. Again!" % (wave + 1))
		health = FULL_HEALTH
		charge = 0.0
		start_wave(0)
