// swift-format-ignore-file: NeverUseImplicitlyUnwrappedOptionals

import Foundation
internal import PopcueBasics
internal import PopcueExtensions
internal import PopcueModel

/// A ready card for a share extension: a text to edit, some settings, Cancel and Post.
@MainActor open class SLComposeServiceViewController: CardViewController {
  /// What is in the field. It starts as the text that is shared.
  open var contentText: String! = ""
  /// The field's label.
  open var placeholder: String! = tr("Message")
  /// A count to show below the field.
  open var charactersRemaining: NSNumber!

  private var settings: [SLComposeSheetConfigurationItem] = []
  private var pushed: CardViewController?
  private var isValid = true
  private var isPosting = false

  open override var card: Card {
    guard let pushed else { return composer }
    return Card {
      pushed.card
      Button(tr("Done", context: "ends editing"), action: popConfigurationViewController).id("done")
    }
  }

  open override func beginRequest(with context: NSExtensionContext) {
    let items = (try? [SharedItem](sharing: context.inputItems)) ?? []
    contentText = items.compactMap(\.text).joined(separator: "\n")
    let length = contentText.unicodeScalars.count
    if let failure = Failure.catching({
      try Limits.check(count: length, tr("too many characters"), atMost: CardLimits.fieldCharacters)
    }) {
      contentText = ""
      return context.cancelRequest(withError: failure)
    }
    super.beginRequest(with: context)
    reloadConfigurationItems()
    validateContent()
    presentationAnimationDidFinish()
  }

  /// Whether Post is enabled. It is asked after each change of the text.
  open func isContentValid() -> Bool { true }
  /// Asks `isContentValid` again.
  open func validateContent() { isValid = isContentValid() }
  /// The rows below the field, each an ``SLComposeSheetConfigurationItem``.
  open func configurationItems() -> [Any]! { [] }

  /// Asks `configurationItems` again.
  open func reloadConfigurationItems() {
    settings = (configurationItems() ?? []).compactMap { $0 as? SLComposeSheetConfigurationItem }
  }

  /// Shows another card in place of this one, such as a list to choose from.
  open func pushConfigurationViewController(_ viewController: CardViewController) {
    pushed?.disappear()
    pushed = viewController
    if viewController.extensionContext == nil { extensionContext.map(viewController.beginRequest) }
    viewController.appear()
  }

  /// Goes back to this card.
  open func popConfigurationViewController() { pushed.take()?.disappear() }
  /// Called once the card has been set up.
  open func presentationAnimationDidFinish() {}
  /// Override it to post, and then complete the request, as this does.
  open func didSelectPost() { extensionContext?.completeRequest(returningItems: []) }
  /// Cancels the request.
  open func didSelectCancel() { extensionContext?.cancelRequest(withError: CocoaError(.userCancelled)) }

  override func disappear() {
    pushed?.disappear()
    super.disappear()
  }

  /// The sheet itself shows what is shared, above the card.
  private var composer: Card {
    Card {
      Field(placeholder?.nonEmpty ?? tr("Message"), text: contentText ?? "", lines: 4) { [self] in
        contentText = $0
        validateContent()
      }.id("text")
      if !settings.isEmpty {
        List(
          settings, row: { ListRow($0.title ?? "", subtitle: $0.valuePending ? "…" : $0.value ?? "") },
          onChoose: { $0.tapHandler?() })
      }
      Row {
        Text(charactersRemaining?.stringValue ?? " ", style: .caption)
        Button(tr("Cancel"), action: didSelectCancel).id("cancel")
        Button(tr("Post"), role: .suggested, action: post).disabled(!isValid || isPosting).id("post")
      }
    }
  }

  /// A second click may be on its way before the button is drawn disabled.
  private func post() {
    guard isValid, !isPosting else { return }
    isPosting = true
    didSelectPost()
  }
}

/// A row below the field of an ``SLComposeServiceViewController``.
@MainActor open class SLComposeSheetConfigurationItem {
  /// Its name.
  open var title: String!
  /// What it is set to.
  open var value: String!
  /// The value is still being fetched.
  open var valuePending: Bool = false
  /// Called when it is chosen.
  open var tapHandler: (@MainActor () -> Void)!

  /// It never fails. Code written for Apple's systems expects that it may.
  public init!() {}
}
