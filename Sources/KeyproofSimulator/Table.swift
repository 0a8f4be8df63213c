import Foundation
import KeyproofLanguage

/// The names of the attributes that the stand-ins read themselves.
package enum Attribute {
  package static let accessible: String = "pdmn"
  package static let account: String = "acct"
  package static let applicationTag: String = "atag"
  package static let created: String = "cdat"
  package static let group: String = "agrp"
  package static let modified: String = "mdat"
  package static let server: String = "srvr"
  package static let service: String = "svce"
  package static let synchronizable: String = "sync"
  package static let token: String = "tkid"
}

/// A `kSecClass`, with the attributes that its items may have.
package struct Table: Sendable {
  /// What an attribute's value is converted to.
  package enum Column: Sendable {
    /// Text, data or a number, kept as given.
    case blob
    case text
    case data
    /// Text that spells no number stays text, as the protocol constants do.
    case number
    case date
  }

  package let name: String
  /// Nil if the stand-ins cannot store this class, so that no search finds any.
  package let kind: ItemKind?
  package let columns: [String: Column]
  /// The primary key beside group and synchronizable, with the value of an omitted attribute.
  let keyFields: [(name: String, omitted: AttributeValue?)]

  package static let genericPassword: Table = Table(
    "genp", .genericPassword, passwordColumns + [(.blob, "svce gena")],
    key: [("acct", AttributeValue("")), ("svce", AttributeValue(""))])

  static let internetPassword: Table = Table(
    "inet", .internetPassword,
    passwordColumns + [(.blob, "sdmn srvr atyp path"), (.number, "ptcl port")],
    key: ["acct", "srvr", "sdmn", "atyp", "path"].map { ($0, AttributeValue("")) }
      + ["ptcl", "port"].map { ($0, AttributeValue(0)) })

  static let key: Table = Table(
    "keys", .key, keyColumns,
    key: [("atag", AttributeValue("")), ("klbl", AttributeValue(Data()))]
      + ["kcls", "crtr", "type", "bsiz", "esiz"].map { ($0, AttributeValue(0)) })

  /// Safari's passwords, which no SecItem call of the app's can reach.
  static let sharedWebCredential: Table = Table(
    "swcr", .sharedWebCredential, [], key: [("acct", nil), ("srvr", nil)])

  package static let byName: [String: Table] = Dictionary(
    uniqueKeysWithValues: [
      genericPassword, internetPassword, key, Table("cert", nil, certificateColumns, key: []),
      Table("idnt", nil, certificateColumns + keyColumns, key: []),
    ].map { ($0.name, $0) })

  private static let sharedColumns: [(Column, String)] = [
    (.text, "agrp pdmn vwht tkid"), (.number, "sync"), (.date, "cdat mdat"), (.blob, "labl"),
  ]
  private static let passwordColumns: [(Column, String)] = [
    (.blob, "acct desc icmt"), (.number, "crtr type invi nega"),
  ]
  private static let keyColumns: [(Column, String)] = [
    (.blob, "atag"), (.data, "klbl"),
    (.number, "kcls crtr type bsiz esiz perm sens extr encr decr drve sign vrfy wrap unwp"),
  ]
  private static let certificateColumns: [(Column, String)] = [
    (.data, "subj issr slnr skid pkhh"), (.number, "ctyp cenc"),
  ]

  private init(
    _ name: String, _ kind: ItemKind?, _ groups: [(Column, String)],
    key: [(String, AttributeValue?)]
  ) {
    self.name = name
    self.kind = kind
    let named: [(String, Column)] = (Self.sharedColumns + groups).flatMap { column, names in
      names.split(separator: " ").map { (String($0), column) }
    }
    columns = Dictionary(named) { first, _ in first }
    keyFields = key + [("vwht", nil)]
  }

  /// The attribute that tells a person which item is meant.
  package var nameField: String {
    kind?.isCryptographicKey == true ? Attribute.applicationTag : Attribute.account
  }

  /// The attributes with the omitted parts of the primary key filled in.
  func completing(_ attributes: [String: AttributeValue]) -> [String: AttributeValue] {
    var complete: [String: AttributeValue] = attributes
    for (name, omitted) in keyFields where complete[name] == nil { complete[name] = omitted }
    return complete
  }

  /// The primary key of an item with these complete attributes.
  func primaryKey(of attributes: [String: AttributeValue]) -> [Data] {
    let names: [String] = keyFields.map(\.name) + [Attribute.group, Attribute.synchronizable]
    return names.map { attributes[$0]?.bytes ?? Data() } + [Data(name.utf8)]
  }
}
