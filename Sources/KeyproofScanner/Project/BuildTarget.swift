import KeyproofLanguage

/// An app, extension, framework or package target, as its project describes it.
package struct BuildTarget {
  package enum Product: Hashable {
    case app, notificationService, widget, vpn, intent, share, watch
    /// An extension of any other kind.
    case otherExtension
    /// A framework, a static library or a package's target.
    case library
    case tests
  }

  /// What its entitlements give it, with build settings filled in.
  package struct Entitlements {
    /// In the order in which iOS lists them. The team stays `$(AppIdentifierPrefix)`.
    package var groups: [String]
    /// False if a file could not be read or a setting is not known, so that there may be more.
    package var isComplete: Bool
  }

  package var name: String
  /// The name that other modules import.
  package var module: String
  package var product: Product
  /// False if it is built only for the Mac, Apple TV or another platform without this Keychain.
  package var runsOnPhoneOrWatch: Bool
  /// The file that declares it.
  package var definition: String
  /// Its Swift files, and those in Objective-C that may use the Keychain, spelled as `SourceFile.path` spells them.
  package var files: Set<String>
  package var backgroundModes: [String]
  /// The intents that Siri runs only once the phone is unlocked.
  var restrictedIntents: [String] = []
  package var deploymentTarget: Release?
  /// Nil for a library, for tests, and where `runsOnPhoneOrWatch` is false.
  package var entitlements: Entitlements?
}
