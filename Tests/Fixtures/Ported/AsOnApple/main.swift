import PopcueAppleNames

let pot = Pot()
pot.watch { print("changed") }
pot.cups = 2
print(pot.label)

let alert = UIAlertController(title: "Tea", message: nil, preferredStyle: .alert)
alert.addAction(UIAlertAction(title: "OK", style: .default, handler: nil))
let item = UIApplicationShortcutItem(
  type: "brew", localizedTitle: "Brew", localizedSubtitle: nil, icon: .init(templateImageName: "cup"),
  userInfo: ["cups": 2])
print(alert.actions.count, item.localizedTitle, item.icon ?? "", item.userInfo)
