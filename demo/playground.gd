extends Node
## Shake with direction and place, hit-lag for one fighter, and comfort, in 2D or 3D.

const Arena := preload("res://demo/arena/arena.gd")
const Hud := preload("res://demo/common/hud.gd")
const COMFORT_PANEL := preload("res://addons/heft/ui/comfort_panel.tscn")

@onready var _arena: Arena = $Arena
@onready var _hud: Hud = $Hud


func _ready() -> void:
	var shake: Node = _arena.shake
	var radius: float = 14.0 if _arena.is_3d() else 380.0
	_hud.add_meters(shake)
	_hud.add_button("Shake", Heft.shake.bind(self, 0.7))
	_hud.add_button("Kick up", shake.kick.bind(Vector2.UP))
	_hud.add_button("Kick right", shake.kick.bind(Vector2.RIGHT))
	_hud.add_button("Blast nearby", _blast.bind(_arena.hero, radius))
	_hud.add_button("Blast far away", _blast.bind(_arena.machine, radius))
	_hud.add_button("Hit-lag one enemy", _hold_one)
	_hud.add_switch(
		"Earthquake", false, func(on: bool) -> void: shake.sustain = 0.55 if on else 0.0
	)
	_hud.add_switch("Run the machine", false, _arena.emitter.set_continuous)
	_hud.add_switch(
		"View mode", shake.apply_mode == 1, func(on: bool) -> void: shake.apply_mode = int(on)
	)
	if not _arena.is_3d():
		_hud.add_switch("Whole pixels", false, shake.set_whole_pixels)
		_hud.add_switch(
			"Zoom in",
			false,
			func(on: bool) -> void: shake.camera.zoom = Vector2.ONE * (2 if on else 1)
		)
		_hud.add_switch("Ignore zoom", false, shake.set_ignore_zoom)
		_hud.add_switch("Stay in limits", false, shake.set_stay_in_limits)
	var panel := PanelContainer.new()
	panel.position = Vector2(20, 80)
	panel.add_child(COMFORT_PANEL.instantiate())
	_hud.add_child(panel)


func _blast(source: Node, radius: float) -> void:
	Heft.shake_at(source, 1.0, radius)
	Heft.flash(source, Color.ORANGE)


## Every enemy is thrown back, but the one that was hit hangs there first.
func _hold_one() -> void:
	var victim: Node = _arena.swing()
	Heft.hold(victim, 0.6)
	Heft.vibrate(victim, 0.1 if _arena.is_3d() else 6.0, 0.6)
	for enemy: Node in _arena.enemies:
		Heft.knock(
			enemy,
			(
				(enemy.position - _arena.hero.position).normalized()
				* (2.0 if _arena.is_3d() else 120.0)
			)
		)
