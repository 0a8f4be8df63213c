extension Household {
  /// Every device in the circle uploads its changes, then every one downloads the result.
  mutating func sync(on platform: Platform) {
    // The owner takes no step after a theft, so their devices stay out of a thief's sync.
    let other: RowStore? = adversary == nil ? phonesAside[0]?.rows : nil
    upload(phone.rows, on: platform)
    if let other: RowStore { upload(other, on: platform) }
    guard !cloud.indices.isEmpty else { return }
    phone.rows = downloaded(into: phone.rows, on: platform)
    guard let updated: RowStore = other.map({ downloaded(into: $0, on: platform) }) else { return }
    phonesAside[0]?.rows = updated
  }

  /// Whether a sync would remove or replace a row that is live on the phone in hand.
  func hasPendingChange(on platform: Platform) -> Bool {
    var synced: Household = self
    synced.sync(on: platform)
    return phone.rows.indices.contains { index in
      phone.rows.live(index).map { $0.stamp != synced.phone.rows[index]?.stamp } ?? false
    }
  }

  private mutating func upload(_ rows: RowStore, on platform: Platform) {
    for index: Int in rows.indices {
      guard let row: Row = rows[index], row.syncs(on: platform) else { continue }
      if row.stamp > cloud[index]?.stamp ?? 0 { cloud[index] = row }
    }
  }

  private func downloaded(into rows: RowStore, on platform: Platform) -> RowStore {
    var updated: RowStore = rows
    for index: Int in cloud.indices where rows[index]?.syncs(on: platform) ?? true {
      updated[index] = cloud[index] ?? rows[index]
    }
    return updated
  }
}
