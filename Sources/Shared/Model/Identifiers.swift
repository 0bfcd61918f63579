package import PopcueBasics

/// What an id can name.
package enum IdentifierKind {
  package enum App {}
  package enum Request {}
  package enum Category {}
  package enum Thread {}
  package enum Extension {}
  package enum Source {}
  package enum Calendar {}
}

package typealias AppID = Identifier<IdentifierKind.App>
/// Names a request among those of its app.
package typealias RequestID = Identifier<IdentifierKind.Request>
/// Names a category among those of its app.
package typealias CategoryID = Identifier<IdentifierKind.Category>
/// Names a thread among those of its app.
package typealias ThreadID = Identifier<IdentifierKind.Thread>
package typealias ExtensionID = Identifier<IdentifierKind.Extension>
package typealias SourceID = Identifier<IdentifierKind.Source>
/// Names a calendar among those of all sources.
package typealias CalendarID = Identifier<IdentifierKind.Calendar>
