import TestSupport

extension JSON {
  /// Settings as the keys of an item, to go inside `{...}`.
  var itemKeys: String {
    keys.map { key in
      let list = self[key].value is [Any] ? "[\(self[key].strings.joined(separator: ", "))]" : nil
      return "\(key): \(list ?? self[key].string ?? "\(self[key].flag == true)")"
    }.joined(separator: ", ")
  }
}
