import PopcueBasics
import PopcueTestSupport
import PopcueWindowModel
import Testing

@MainActor struct UndoTests {
  private static let two =
    "popcue every 'day 8:00' Pills --id pills --from 2037-01-01; popcue at '2037-01-01 9:00' Bus --id bus"

  private func items(_ viewer: Viewer) -> [String] { viewer.looks.filter { $0.kind == .item }.map(\.title) }

  @Test func deletionsAreTakenBackLatestFirstAndLeaveNoTrace() throws {
    let viewer = try Viewer(at: .upcoming, Self.two)
    try viewer.choose("Delete", on: "Pills")
    try viewer.choose("Delete", on: "Bus")
    #expect(viewer.titles == [])
    #expect(viewer.offer == "Deleted “Bus”")
    viewer.center.undo.undo()
    #expect(viewer.offer == "Deleted “Pills”")
    #expect(items(viewer) == ["Bus"])
    viewer.letOfferPass()
    #expect(viewer.offer == nil)
    #expect(!viewer.center.undo.undo())
    #expect(try viewer.box.column("id", of: "list") == ["bus"])
    #expect(try viewer.box.column("id", of: "history") == ["pills"])
    try viewer.run("popcue in 1h Again --id pills")
    #expect(items(viewer) == ["Again", "Bus"])
  }

  @Test func skipsShowTheirDatesAtOnceAndAddUp() throws {
    let viewer = try Viewer(at: .upcoming, Self.two)
    for _ in 1...3 { try viewer.choose("Skip This Time", on: "Pills") }
    viewer.center.undo.undo()
    let expected = ["# Thursday, January 1, 2037", "Bus", "# Saturday, January 3, 2037", "Pills"]
    #expect(viewer.titles == expected)
    #expect(try viewer.box.column("id", of: "history") == [])
    viewer.letOfferPass()
    #expect(viewer.titles == expected)
    #expect(try viewer.box.column("next", of: "list pills") == ["2037-01-03T08:00:00+00:00"])
  }

  @Test func aSnoozeComesAfterTheSkipThatItFollows() throws {
    let viewer = try Viewer(at: .upcoming, Self.two)
    try viewer.choose("Skip This Time", on: "Pills")
    try viewer.choose("Snooze 1 hour", on: "Pills")
    #expect(
      try viewer.box.column("next", of: "list pills") == ["2037-01-02T09:00:00+00:00", "2037-01-03T08:00:00+00:00"])
  }

  @Test func theDeleteKeyOnASnoozeSparesTheOtherDates() throws {
    let viewer = try Viewer(at: .upcoming, Self.two + "; popcue snooze pills 5m")
    try viewer.look("Pills").remove?.run()
    viewer.letOfferPass()
    #expect(try viewer.box.column("next", of: "list pills") == ["2037-01-02T08:00:00+00:00"])
  }

  @Test func whatIsDeletedGoesBeforeItWouldFire() throws {
    let viewer = try Viewer(at: .upcoming, "popcue in 1h Tea --before 50m")
    try viewer.choose("Delete", on: "Tea")
    viewer.settle(within: .minutes(10) - .milliseconds(400))
    #expect(viewer.offer == nil)
    #expect(try viewer.box.column("outcome", of: "history") == ["cancelled"])
  }

  @Test func aRequestThatTakesTheIDIsNotDeleted() throws {
    let viewer = try Viewer(at: .upcoming, Self.two)
    try viewer.choose("Delete", on: "Bus")
    try viewer.run("popcue at 2037-02-01 Train --id bus")
    #expect(items(viewer) == ["Pills", "Train"])
    viewer.letOfferPass()
    #expect(items(viewer) == ["Pills", "Train"])
  }

  @Test func aDismissalTellsNobodyUntilItCannotBeUndone() throws {
    let viewer = try Viewer(at: .delivered, "popcue send Pills --id pills --on dismiss='echo told >told'")
    try viewer.choose("Dismiss", on: "Pills")
    #expect(viewer.titles == [])
    viewer.center.undo.undo()
    viewer.letOfferPass()
    #expect(try viewer.box.column("outcome", of: "history") == ["shown"])
    try viewer.choose("Dismiss", on: "Pills")
    viewer.letOfferPass()
    try viewer.box.expect(file: "told", toHold: "told")
  }

  @Test func clearingTakesItsWholeGroupButNothingThatCameLater() throws {
    let viewer = try Viewer(
      at: .delivered,
      """
      popcue send Pills --app Chat --done Taken --nag 1h
      for _ in $(seq 130); do popcue send Old --app Chat; done; popcue send Menu --app Chat --thread Dinner
      popcue send Other
      """)
    try viewer.choose("Clear", on: "Dinner")
    viewer.letOfferPass()
    #expect(try viewer.look("Chat").time == "131")
    try viewer.choose("Clear", on: "Chat")
    try viewer.run("popcue send New --app Chat")
    #expect(viewer.titles == ["# Chat", "New", "# Popcue", "Other"])
    viewer.letOfferPass()
    #expect(try viewer.box.column("title", of: "list --delivered") == ["New", "Other"])
    // Only Done ends its nag.
    #expect(try viewer.box.column("title", of: "list") == ["Pills"])
  }
}
