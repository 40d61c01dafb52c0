extends RefCounted
## Measures rendered frames against the general and red flash thresholds of WCAG 2.3.1.
##
## Each sampled pixel is followed by itself. It flashes too often if any second has more than six
## opposing changes, which is three flashes.

const SIZE = Vector2i(48, 36)
const WINDOW = Vector2i(16, 12)
const MOST_CHANGES = 6
const FRAMES_A_SECOND = 60

## The largest share of a window that has flashed too often. WCAG allows a quarter.
var worst = {general = 0.0, red = 0.0}
## The most changes of brightness that any pixel has had in a second.
var most_changes = 0

var _frame = 0
var _linear = range(256).map(func(byte): return Color(byte / 255.0, 0, 0).srgb_to_linear().r)
var _pixels = range(SIZE.x * SIZE.y).map(func(_at): return Pixel.new())


func add_frame(image):
	image.convert(Image.FORMAT_RGB8)
	image.resize(SIZE.x, SIZE.y, Image.INTERPOLATE_NEAREST)
	var data = image.get_data()
	var has_changed = false
	for at in _pixels.size():
		var color = Vector3(
			_linear[data[3 * at]], _linear[data[3 * at + 1]], _linear[data[3 * at + 2]]
		)
		if color != _pixels[at].color:
			has_changed = _pixels[at].see(color, _frame) or has_changed
	for kind in worst if has_changed else {}:
		worst[kind] = maxf(worst[kind], _worst_window(kind))
	_frame += 1


func _worst_window(kind):
	# Each entry counts the pixels above and to the left of it that flash too often.
	var sums = PackedInt32Array()
	var stride = SIZE.x + 1
	sums.resize(stride * (SIZE.y + 1))
	for at in _pixels.size():
		var changes = _pixels[at].get(kind)
		while changes and changes[0] <= _frame - FRAMES_A_SECOND:
			changes.pop_front()
		most_changes = maxi(most_changes, changes.size())
		var own = (at / SIZE.x + 1) * stride + at % SIZE.x + 1
		var around = sums[own - 1] + sums[own - stride] - sums[own - stride - 1]
		sums[own] = around + int(changes.size() > MOST_CHANGES)
	var most = 0
	for y in SIZE.y - WINDOW.y + 1 if sums[-1] else 0:
		for x in SIZE.x - WINDOW.x + 1:
			var top = y * stride + x
			var bottom = top + WINDOW.y * stride
			most = maxi(
				most, sums[bottom + WINDOW.x] - sums[bottom] - sums[top + WINDOW.x] + sums[top]
			)
	return float(most) / (WINDOW.x * WINDOW.y)


class Pixel:
	var color = null
	## The frames of its changes.
	var general = []
	var red = []

	## The darkest and brightest since its last change, and the way that change went.
	var _low = 1.0
	var _high = 0.0
	var _way = 0
	## Whether its last red change was to red, and the most extreme colour since then.
	var _is_red = false
	var _anchor = Vector2.ZERO
	var _anchor_share = 0.0

	## Says whether it has changed.
	func see(new_color, frame):
		var count = general.size() + red.size()
		_see_brightness(new_color.dot(Vector3(0.2126, 0.7152, 0.0722)), frame)
		_see_red(new_color, frame)
		color = new_color
		return general.size() + red.size() > count

	func _see_brightness(luminance, frame):
		_low = minf(_low, luminance)
		_high = maxf(_high, luminance)
		var rose = _way <= 0 and luminance - _low >= 0.1 and _low < 0.8
		var fell = _way >= 0 and _high - luminance >= 0.1 and luminance < 0.8
		if rose or fell:
			_way = 1 if rose else -1
			_low = luminance
			_high = luminance
			general.append(frame)

	func _see_red(rgb, frame):
		var share = rgb.x / maxf(rgb.x + rgb.y + rgb.z, 1e-6)
		var x = rgb.dot(Vector3(0.4124, 0.3576, 0.1805))
		var y = rgb.dot(Vector3(0.2126, 0.7152, 0.0722))
		var total = x + 15 * y + 3 * rgb.dot(Vector3(0.0193, 0.1192, 0.9505))
		# CIE 1976 u′v′. Black has none, and is taken to have white's.
		var hue = Vector2(4 * x, 9 * y) / total if total > 0 else Vector2(0.1978, 0.4683)
		var is_red = share >= 0.8
		var has_turned = color != null and is_red != _is_red and hue.distance_to(_anchor) > 0.2
		if has_turned:
			red.append(frame)
		if has_turned or color == null:
			_is_red = is_red
		if has_turned or color == null or (share > _anchor_share) == _is_red:
			_anchor = hue
			_anchor_share = share
