@tool
@icon("../icons/heft_impact.svg")
class_name HeftMuffle
extends HeftEffect
## The game's sound ducks and loses its highs, and comes back.
##
## The impact's own sound stays clear. Keep it on with [method HeftEffect.sustain].
##
## Your buses, their effects and their volumes are never written. While a muffle lasts, each
## player's [code]bus[/code] names a twin of its own, such as [code]HeftMuffle SFX[/code], which
## comes after yours in the layout. You may still assign it. A sound that an Area sends to another
## bus is not muffled.

## How much quieter the game gets.
@export_range(0.0, 40.0, 0.5, "or_greater", "suffix:dB") var duck_db: float = 9.0
## What is higher than this is lost. At 20,500 Hz nothing is.
@export_range(100.0, 20500.0, 1.0, "exp", "suffix:Hz") var cutoff_hz: float = 700.0
## How far slow motion lowers the pitch meanwhile. At 1, half the speed is an octave down.
@export_range(0.0, 1.0, 0.01) var slow_motion_pitch: float = 0.5
## The buses that stay as they are, with all that send to them. Letter case does not matter.
@export var spared_buses: PackedStringArray = ["Music"]
