extends VBoxContainer
## The addon's comfort panel, under a heading.

const PANEL: PackedScene = preload("res://addons/heft/ui/comfort_panel.tscn")

var sliders: Array[Node]


func _init() -> void:
	var heading := Label.new()
	heading.text = "Comfort"
	heading.add_theme_font_size_override(&"font_size", 20)
	add_child(heading)
	add_child(PANEL.instantiate())
	sliders = find_children("", "Slider", true, false)
	for slider: Slider in sliders:
		# A slider has no outline of its own to show the focus with.
		slider.focus_entered.connect(slider.set_modulate.bind(Color(1.3, 1.15, 0.7)))
		slider.focus_exited.connect(slider.set_modulate.bind(Color.WHITE))
