import KeyproofLanguage

/// An app, extension, framework or package target, as its project describes it.
struct BuildTarget {
  enum Product: Hashable {
    case app, notificationService, widget, vpn, intent, share, watch
    /// An extension of any other kind.
    case otherExtension
    /// A framework, a static library or a package's target.
    case library
    case tests
  }

  /// What its entitlements give it, with build settings filled in.
  struct Entitlements {
    /// In the order in which iOS lists them. The team stays `$(AppIdentifierPrefix)`.
    var groups: [String]
    /// False if a file could not be read or a setting is not known, so that there may be more.
    var isComplete: Bool
  }

  var name: String
  /// The name that other modules import.
  var module: String
  var product: Product
  /// False if it is built only for the Mac, Apple TV or another platform without this Keychain.
  var runsOnPhoneOrWatch: Bool
  /// The file that declares it.
  var definition: String
  /// Its Swift and Objective-C files, spelled as `SourceFile.path` spells them.
  var files: Set<String>
  var backgroundModes: [String]
  var deploymentTarget: Release?
  /// Nil for a library, for tests, and where `runsOnPhoneOrWatch` is false.
  var entitlements: Entitlements?
}
