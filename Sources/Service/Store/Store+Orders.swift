internal import PopcueBasics
package import PopcueModel

extension Store {
  package func orders() throws -> [BulkOrder] {
    try records(in: .orders, "ORDER BY rowid") { row in
      var order: BulkOrder = try decode(row)
      order.number = row.number(1) ?? 0
      return order
    }
  }

  package func save(_ order: inout BulkOrder) throws {
    try database.run(
      "REPLACE INTO orders (rowid, last_row, record) VALUES (nullif(?, 0), ?, ?)", .number(order.number),
      .number(order.lastRow), .record(order))
    order.number = database.lastRow
  }

  package func delete(_ order: BulkOrder) throws {
    try database.run("DELETE FROM orders WHERE rowid = ?", .number(order.number))
  }

  package func lastPendingRow() throws -> Int {
    try database.number("SELECT max(rowid) FROM pending") ?? 0
  }

  package func pendingKeys(app: AppID?, after cursor: Key?, limit: Int) throws -> [Key] {
    try keys(in: .pending, app: app, after: cursor, limit: limit)
  }

  package func showingKeys(app: AppID?, after cursor: Key?, limit: Int) throws -> [Key] {
    try keys(in: .showings, app: app, after: cursor, limit: limit)
  }

  private func keys(in table: Table, app: AppID?, after cursor: Key?, limit: Int) throws -> [Key] {
    let range = app == nil ? "(app, id) > (?1, ?2)" : "app = ?1 AND id > ?2"
    return try database.rows(
      "SELECT DISTINCT app, id FROM \(table.rawValue) WHERE \(range) ORDER BY app, id LIMIT ?3",
      .id(app ?? cursor?.app ?? ""), .id(cursor?.id ?? ""), .number(limit)
    ) { Key(app: $0.id(0), id: $0.id(1)) }
  }
}
