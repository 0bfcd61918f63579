import Own
import PopcueKit
import UserNotifications

let key: String.LocalizationValue = "Milk"
let count: Observable<Int> = Observable(3)
print(String(localized: "Tea"), String(localized: key, comment: "A drink"), separator: ", ")
print(count.value, UIAlertController().title)
print(FileManager.default.containerURL(forSecurityApplicationGroupIdentifier: "group.tea")?.path ?? "")
