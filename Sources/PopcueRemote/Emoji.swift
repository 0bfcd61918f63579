/// The tags that ntfy draws as emoji and that alerts commonly use. Any other tag is left out.
enum Emoji {
  static let named: [String: String] = [
    "+1": "👍", "-1": "👎", "thumbsup": "👍", "thumbsdown": "👎", "tada": "🎉", "partying_face": "🥳", "facepalm": "🤦",
    "heavy_check_mark": "✔️", "white_check_mark": "✅", "x": "❌", "no_entry": "⛔", "no_entry_sign": "🚫",
    "warning": "⚠️", "rotating_light": "🚨", "triangular_flag_on_post": "🚩", "stop_sign": "🛑", "sos": "🆘",
    "exclamation": "❗", "heavy_exclamation_mark": "❗", "bangbang": "‼️", "question": "❓", "information_source": "ℹ️",
    "skull": "💀", "fire": "🔥", "boom": "💥", "zap": "⚡", "bug": "🐛", "construction": "🚧", "rocket": "🚀",
    "red_circle": "🔴", "orange_circle": "🟠", "yellow_circle": "🟡", "green_circle": "🟢", "large_blue_circle": "🔵",
    "bell": "🔔", "loudspeaker": "📢", "mega": "📣", "speech_balloon": "💬", "email": "📧", "envelope": "✉️",
    "computer": "💻", "desktop_computer": "🖥️", "cd": "💿", "floppy_disk": "💾", "package": "📦", "battery": "🔋",
    "electric_plug": "🔌", "gear": "⚙️", "wrench": "🔧", "hammer": "🔨", "lock": "🔒", "unlock": "🔓", "key": "🔑",
    "shield": "🛡️", "alarm_clock": "⏰", "hourglass": "⌛", "stopwatch": "⏱️", "calendar": "📆", "memo": "📝",
    "chart_with_upwards_trend": "📈", "chart_with_downwards_trend": "📉", "bar_chart": "📊", "moneybag": "💰",
    "arrow_up": "⬆️", "arrow_down": "⬇️", "arrows_counterclockwise": "🔄", "inbox_tray": "📥", "outbox_tray": "📤",
    "house": "🏠", "door": "🚪", "bulb": "💡", "camera": "📷", "thermometer": "🌡️", "droplet": "💧", "robot": "🤖",
    "star": "⭐", "sparkles": "✨", "heart": "❤️", "eyes": "👀", "wave": "👋", "smile": "😄", "coffee": "☕",
  ]
}
