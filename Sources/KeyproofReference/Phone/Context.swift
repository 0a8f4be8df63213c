import KeyproofLanguage

/// An LAContext: what has been proved to it so far.
package struct Context {
  /// The enrolment under which a finger or face matched.
  package internal(set) var match: EnrolmentStamp?
  /// The proofs other than a match.
  package internal(set) var proofs: Proofs = []
  package internal(set) var isInvalidated: Bool = false

  var isAuthenticated: Bool { match != nil || !proofs.isEmpty }

  mutating func revoke() {
    match = nil
    proofs = []
  }

  mutating func invalidate() {
    revoke()
    isInvalidated = true
  }
}

/// The contexts that the app keeps, by number. One that it has not used yet is fresh.
package struct ContextStore {
  /// Nil rather than empty, so that copying a phone has no reference to count.
  private var contexts: [Context]?

  package subscript(index: ContextIndex) -> Context {
    get { contexts.flatMap { index < $0.count ? $0[index] : nil } ?? Context() }
    set {
      var grown: [Context] = contexts.take() ?? []
      while grown.count <= index { grown.append(Context()) }
      grown[index] = newValue
      contexts = grown
    }
  }

  var isInUse: Bool { contexts != nil }

  /// An app replaces a context that it keeps, once that is of no more use.
  mutating func renew(first count: Int) {
    for index: ContextIndex in 0..<count where self[index].isInvalidated { self[index] = Context() }
  }

  mutating func revoke(unless survival: Assumption, on platform: Platform) {
    guard let kept: [Context] = contexts, kept.contains(where: \.isAuthenticated),
      !platform.assumes(survival)
    else { return }
    for index: ContextIndex in kept.indices { self[index].revoke() }
  }
}
