import Foundation
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// The whole state of a device under test. It is a value, so a copy is a saved state.
/// Every decision about classes, ACLs, prompts, locking, backups and sync is the reference's.
package struct Simulation {
  struct WeakContext {
    weak var handle: ContextHandle?
  }

  package private(set) var household: Household
  package let circumstances: Circumstances
  package var platform: Platform
  package let hasFaceID: Bool
  /// The app's entitlements. An add that names no group goes to the first.
  package var accessGroups: [String]
  /// The sites, in lower case, with which the app may share credentials.
  package var webDomains: [String] = []
  package internal(set) var keychain: Keychain = Keychain()
  package var defaults: DefaultsStore = DefaultsStore()
  package var notes: [String: String] = [:]
  /// What the user will do at the next calls that prompt.
  package var answers: [CallOptions.User] = []
  package var promptCount: Int = 0
  /// How often the app's process has ended.
  package private(set) var processEnds: Int = 0
  /// The app's contexts, at the numbers that the reference knows them by.
  private(set) var contexts: [WeakContext] = []
  /// The contexts that steps name with `context=NAME`.
  var namedContexts: [String: ContextHandle] = [:]
  /// The domain state of each enrolment that the app has asked about.
  var domainStates: [[Identity]: Data] = [:]
  /// A search has had several matches, so the order in which items were added has shown.
  package var hasShownOrder: Bool = false
  /// The item that the previous call tried to delete by name.
  var lastDeletedName: Data?

  package init(
    setup: DeviceSetup, circumstances: Circumstances, hasFaceID: Bool, accessGroups: [String]
  ) {
    household = Household(setup: setup)
    self.circumstances = circumstances
    platform = Platform(circumstances)
    self.hasFaceID = hasFaceID
    self.accessGroups = accessGroups
  }

  package var release: Release { circumstances.releases.lowerBound }

  /// Runs one call on the reference, with the context's settings and the user's next answer.
  /// `password` is how the context's application password compares with the item's.
  mutating func call(
    context: ContextHandle?, ui: CallOptions.Interface = .allow,
    password: CallOptions.Password = .missing, _ body: (inout Phone, inout Session) -> Status
  ) -> Status {
    var options: CallOptions = CallOptions(
      ui: ui, user: answers.first ?? .willing, password: password)
    if let context: ContextHandle {
      let settings: ContextHandle.Settings = context.settings
      let index: ContextIndex = number(of: context)
      if settings.isInvalidated { take(.invalidate(index)) }
      options.context = index
      if settings.forbidsInteraction && ui == .allow { options.ui = .fail }
      if settings.reuseSeconds > 0 {
        options.reuseSeconds = Int(min(settings.reuseSeconds.rounded(.up), 86_400))
      }
    }
    let outcome: Outcome = household.call(options, on: platform, body)
    promptCount += outcome.prompts
    if outcome.prompts > 0 && !answers.isEmpty { answers.removeFirst() }
    return outcome.status
  }

  /// Takes a step in the reference, and nothing else. Nil if it cannot happen.
  @discardableResult
  mutating func take(_ step: Step, with catalog: Catalog = Catalog(items: [], steps: []))
    -> Outcome?
  {
    household.perform(step, with: catalog, on: platform)
  }

  mutating func number(of context: ContextHandle) -> ContextIndex {
    if let known: Int = contexts.firstIndex(where: { $0.handle === context }) { return known }
    let index: Int = contexts.firstIndex { $0.handle == nil } ?? contexts.count
    if index == contexts.count { contexts.append(WeakContext()) }
    contexts[index].handle = context
    household.discardContext(index)
    return index
  }

  /// The app loses all that it holds in memory.
  package mutating func endProcess() {
    processEnds += 1
    contexts = []
    namedContexts = [:]
    defaults.registered = [:]
  }
}
