extends RefCounted
## The demo's sounds, worked out from a falling tone and some noise.

const RATE: int = 22050


## The tone falls from `hertz` to a quarter of that. `noise` is its share of hiss, from 0 to 1, and
## `brightness` is how sharp the hiss is.
static func thump(hertz: float, seconds: float, noise: float, brightness: float) -> AudioStreamWAV:
	var count: int = roundi(seconds * RATE)
	var data := PackedByteArray()
	data.resize(count * 2)
	var random := RandomNumberGenerator.new()
	random.seed = roundi(hertz)
	var phase: float = 0.0
	var hiss: float = 0.0
	for at: int in count:
		var progress: float = float(at) / count
		phase += TAU * hertz * pow(0.25, sqrt(progress)) / RATE
		hiss = lerpf(hiss, random.randf_range(-1.0, 1.0), brightness * (1.0 - 0.9 * progress))
		var loudness: float = minf(at / 20.0, 1.0) * pow(1.0 - progress, 3.0)
		var sample: float = tanh(2.5 * loudness * lerpf(sin(phase), 1.6 * hiss, noise))
		data.encode_s16(at * 2, roundi(sample * 24000.0))
	var sound := AudioStreamWAV.new()
	sound.format = AudioStreamWAV.FORMAT_16_BITS
	sound.mix_rate = RATE
	sound.data = data
	return sound
