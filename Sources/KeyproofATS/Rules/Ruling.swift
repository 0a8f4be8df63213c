import KeyproofATSReference
import KeyproofCore
import KeyproofProver

/// The rules of App Transport Security, applied to one Info.plist in every situation at once.
struct Ruling {
  private static let code: String = "SecProtocolConfiguration.m"
  private static let reference: String = "Information Property List reference"

  private(set) var isAllowed: Term = false
  /// Every rule, and when it bears on the outcome.
  private(set) var firings: [(rule: Rule, condition: Term)] = []
  private let settings: TransportSettings
  private let situation: ConnectionTerms

  init(_ settings: TransportSettings, in situation: ConnectionTerms) {
    self.settings = settings
    self.situation = situation
    let isAbsent: Term = fire(
      !situation.isAtLeast(9),
      Rule(
        "ats-since-9", "Before iOS 9 there is no App Transport Security.", .appleDoc,
        source: "WWDC 2015 session 706"))
    let choices: [(entry: ExceptionDomain, isChosen: Term)] = chooseException(when: !isAbsent)
    let isListed: Term = fire(
      .any(choices.map(\.isChosen)),
      Rule(
        "ats-exception-decides",
        "A matching exception decides alone, even an empty one: no global key or other entry adds to it.",
        .sourceCode, source: "\(Self.code), tls_required_for_host_or_address_internal"))
    let meetsException: Term = meets(choices)
    let isUnlisted: Term = !isAbsent && !isListed
    let isDirect: Term = exemptsDirect(when: isUnlisted)
    let isWaived: Term = exemptsByGlobalKey(when: isUnlisted && !isDirect)
    let isEnforced: Term = fire(
      isUnlisted && !isDirect && !isWaived,
      Rule(
        "ats-baseline",
        "Where nothing makes an exception, a connection needs TLS 1.2 or later with forward secrecy.",
        .sourceCode, source: "\(Self.code); WWDC 2015 session 706"))
    let meetsBaseline: Term =
      situation.isEncrypted && isAtLeast(.tls12) && situation.hasForwardSecrecy
    isAllowed = .any([isAbsent, meetsException, isDirect, isWaived, isEnforced && meetsBaseline])
  }

  @discardableResult
  private mutating func fire(_ condition: Term, _ rule: Rule) -> Term {
    firings.append((rule, condition))
    return condition
  }

  private func isAtLeast(_ version: TLSVersion) -> Term {
    situation.version.isAtLeast(version.rawValue)
  }

  /// Of the entries that match, the most specific.
  private mutating func chooseException(when applies: Term) -> [(ExceptionDomain, Term)] {
    let host: HostTerms = situation.host
    let subjects: Set<ExceptionDomain.Subject> = Set(settings.exceptions.map(\.subject))
    let builtIn: [ExceptionDomain] = ExceptionDomain.builtIn.filter {
      !subjects.contains($0.subject)
    }
    let candidates: [(entry: ExceptionDomain, rank: Int, covers: Term)] =
      (settings.exceptions + builtIn).map { entry in
        switch entry.subject {
        case .name(let name):
          let covers: Term =
            host.isNamed(name) || (Term(entry.includesSubdomains) && host.isBelow(name))
          let exists: Term =
            subjects.contains(entry.subject) ? true : situation.assumes(.builtInExceptionsApply)
          return (entry, HostTerms.labels(of: name).count, exists && covers)
        case .address(let address): return (entry, .max, host.isIn(AddressRange(only: address)))
        case .range(let range): return (entry, range.prefix, host.isIn(range))
        }
      }
    let isTooEarly: Term = fire(
      applies && host.isAddress && !situation.isAtLeast(17) && .any(candidates.map(\.covers)),
      Rule(
        "ats-addresses-since-17",
        "Before iOS 17 an exception for an address or range is ignored.",
        .appleDoc, source: "\(Self.reference), NSExceptionDomains"))
    var isOpen: Term = applies && !isTooEarly
    var choices: [(entry: ExceptionDomain, isChosen: Term)] = []
    for (entry, _, covers) in candidates.sorted(by: { $0.rank > $1.rank }) {
      choices.append((entry, isOpen && covers))
      isOpen = isOpen && !covers
    }
    let isListed: Term = .any(choices.map(\.isChosen))
    fire(
      isListed && !host.isAddress,
      Rule(
        "ats-nearest-name",
        "A name takes its own entry, or else that of its nearest ancestor with NSIncludesSubdomains, at any depth.",
        .sourceCode, source: "\(Self.code), find_exception_for_host"))
    fire(
      isListed && host.isAddress,
      Rule(
        "ats-longest-prefix",
        "An address takes its own entry, or else that of the smallest range that holds it.",
        .sourceCode, source: "\(Self.code), find_exception_for_address"))
    fire(
      .any(choices.filter { !subjects.contains($0.entry.subject) }.map(\.isChosen)),
      Rule(
        "ats-built-in",
        assumes:
          "If built-in-exceptions-apply, seven domains of Apple's services have exceptions in every app."
      ))
    return choices
  }

  private mutating func meets(_ choices: [(entry: ExceptionDomain, isChosen: Term)]) -> Term {
    let readsOld: Term = !situation.assumes(.oldSpellingsAreIgnored)
    let prefersOld: Term = situation.assumes(.oldSpellingWins)
    func holds<Value>(
      _ key: KeyPath<ExceptionDomain.Keys, Value?>, otherwise: Value, _ test: (Value) -> Term
    ) -> Term {
      .any(
        choices.map { entry, isChosen in
          let (new, old): (Value?, Value?) = (entry.keys[keyPath: key], entry.oldKeys[keyPath: key])
          let usesOld: Term = Term(old != nil) && readsOld && (Term(new == nil) || prefersOld)
          return isChosen && .select(usesOld, test(old ?? otherwise), test(new ?? otherwise))
        })
    }
    let isListed: Term = .any(choices.map(\.isChosen))
    let allowsCleartext: Term = holds(\.allowsCleartext, otherwise: false) { Term($0) }
    let isNewEnough: Term = holds(\.minimumTLS, otherwise: .tls12, isAtLeast)
    let waivesSecrecy: Term = holds(\.requiresForwardSecrecy, otherwise: true) { Term(!$0) }
    fire(
      .any(choices.filter { $0.entry.oldKeys != ExceptionDomain.Keys() }.map(\.isChosen)),
      Rule(
        "ats-old-spellings",
        "NSThirdParty and NSTemporary keys act as the NSException ones, unless old-spellings-are-ignored; beside one of those, only if old-spelling-wins.",
        .fieldReport, source: "Apple's documents for iOS 9, as developers quote them"))
    let isCleartext: Term = fire(
      isListed && !situation.isEncrypted,
      Rule(
        "ats-insecure-loads",
        "An exception allows cleartext only with NSExceptionAllowsInsecureHTTPLoads, which leaves its TLS rules in force.",
        .sourceCode, source: "\(Self.code), tls_required_for_host_or_address_internal"))
    let isEncrypted: Term = fire(
      isListed && situation.isEncrypted,
      Rule(
        "ats-minimum-version",
        "An exception needs NSExceptionMinimumTLSVersion or later, by default TLS 1.2.",
        .sourceCode,
        source: "\(Self.code), set_ats_overrides"))
    let lacksSecrecy: Term = fire(
      isEncrypted && !situation.hasForwardSecrecy,
      Rule(
        "ats-forward-secrecy",
        "An exception needs forward secrecy unless NSExceptionRequiresForwardSecrecy is NO.",
        .sourceCode, source: "\(Self.code), set_ats_overrides"))
    return (isCleartext && allowsCleartext)
      || (isEncrypted && isNewEnough && lacksSecrecy.implies(waivesSecrecy))
  }

  private mutating func exemptsDirect(when applies: Term) -> Term {
    let host: HostTerms = situation.host
    let since17: Term = situation.isAtLeast(17)
    let source: String = "\(Self.reference), NSAllowsLocalNetworking"
    let isCandidate: Term = applies && (host.isAddress || host.matches(.localNames))
    let isOn9: Term = fire(
      isCandidate && !situation.isAtLeast(10),
      Rule(
        "ats-local-on-9", "iOS 9 treats local names and addresses like any other host.",
        .appleDoc,
        source: source))
    let isRefused: Term = fire(
      isCandidate && !isOn9 && Term(settings.globals[.localNetworking] == false)
        && (since17 || situation.assumes(.localNetworkingNoBindsBefore17)),
      Rule(
        "ats-local-networking-no",
        "NSAllowsLocalNetworking set to NO ends the exemption of direct connections; before iOS 17, only if local-networking-no-binds-before-17.",
        .sourceCode, source: "\(Self.code), tls_required_for_host_or_address_internal"))
    let remains: Term = isCandidate && !isOn9 && !isRefused
    let isExempt: Term = fire(
      remains && !(host.isAddress && since17),
      Rule(
        "ats-direct",
        "From iOS 10, names without a dot and .local names are exempt; so are all addresses until iOS 16.",
        .appleDoc, source: source))
    let isLocal: Term = host.matches(.localAddresses)
    let isDeclared: Term = fire(
      remains && !isExempt && isLocal && Term(settings.globals[.localNetworking] == true),
      Rule(
        "ats-local-networking-yes",
        "NSAllowsLocalNetworking set to YES exempts local addresses.",
        .appleDoc, source: source))
    let isUnknown: Term = fire(
      remains && !isExempt && !isDeclared,
      Rule(
        "ats-direct-addresses",
        assumes:
          "From iOS 17 an address is exempt only if it counts as direct: local-addresses-are-direct, public-addresses-are-direct."
      ))
    let counts: Term = .select(
      isLocal, situation.assumes(.localAddressesAreDirect),
      situation.assumes(.publicAddressesAreDirect))
    return isExempt || isDeclared || (isUnknown && counts)
  }

  private mutating func exemptsByGlobalKey(when applies: Term) -> Term {
    func isYes(_ key: TransportSettings.GlobalKey) -> Term { Term(settings.globals[key] == true) }
    let since10: Term = situation.isAtLeast(10)
    let source: String = "\(Self.code), tls_required"
    let isOwnKind: Term = fire(
      applies && since10
        && ((situation.isWeb && isYes(.webContent)) || (situation.isMedia && isYes(.media))),
      Rule(
        "ats-web-and-media",
        "From iOS 10, NSAllowsArbitraryLoadsInWebContent exempts web views, and NSAllowsArbitraryLoadsForMedia exempts AVFoundation.",
        .sourceCode, source: source))
    let isAsked: Term = applies && !isOwnKind && isYes(.arbitraryLoads)
    let isOverruled: Term = fire(
      isAsked && since10
        && .any([.webContent, .media, .localNetworking].map { Term(settings.globals[$0] != nil) }),
      Rule(
        "ats-arbitrary-loads-overruled",
        "From iOS 10, NSAllowsArbitraryLoads is ignored if another global key is present, even as NO.",
        .sourceCode, source: source))
    let isArbitrary: Term = fire(
      isAsked && !isOverruled,
      Rule(
        "ats-arbitrary-loads",
        "NSAllowsArbitraryLoads exempts every host that has no exception.",
        .sourceCode, source: source))
    return isOwnKind || isArbitrary
  }
}
