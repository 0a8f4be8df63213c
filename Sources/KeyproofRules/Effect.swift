import KeyproofCore
import KeyproofLanguage
import KeyproofProver

/// What the rules say of one step from one state.
package struct Effect {
  package internal(set) var isEnabled: Term = true
  package internal(set) var next: State
  /// Exactly one of these holds wherever the step is enabled; a missing one is false.
  package internal(set) var statuses: [Status: Term] = [:]
  package internal(set) var prompts: Number
  /// The rows that a successful search found.
  package internal(set) var count: Number
  /// The call returned the secret of the row that it addressed, or signed with it.
  package internal(set) var yieldsSecret: Term = false
  package internal(set) var firings: [Firing] = []
  /// When the call returned or signed with each row's secret, be it the item's own or not.
  var yieldedRows: [Int: Term] = [:]

  package func gives(_ status: Status) -> Term { statuses[status] ?? false }

  func meets(_ expected: ExpectedOutcome) -> Term {
    .any(Status.allCases.filter(expected.statuses.contains).map(gives))
      && (expected.prompts.map(prompts.equals) ?? true)
      && (expected.count.map(count.equals) ?? true)
  }
}

extension Specification {
  package func effect(of slotted: SlottedStep, in state: State) -> Effect {
    let derivation: Derivation = Derivation(self, from: state)
    derivation.take(slotted)
    return derivation.finish()
  }

  /// A read or a signature as the app makes it: behind the item's gate, if it has one.
  package func effect(ofAppsUse call: ItemCall, of item: ItemIndex, in state: State) -> Effect {
    let derivation: Derivation = Derivation(self, from: state)
    derivation.isAppsUse = true
    derivation.take(SlottedStep(.call(call, item)))
    return derivation.finish()
  }
}

/// Applies the rules to one step. A call is a decision list: the first rule that applies ends it.
final class Derivation {
  let specification: Specification
  var state: State
  var effect: Effect
  /// No rule has ended the call yet.
  var isOpen: Term = true
  var options: CallOptions = CallOptions()
  /// Who holds the application password of the item that is called.
  var passwordHolder: PasswordHolder?
  /// The call is made by the app's own logic, so even the owner meets its gate.
  var isAppsUse: Bool = false

  init(_ specification: Specification, from state: State) {
    self.specification = specification
    self.state = state
    let width: Int = Int.bitWidth - specification.mostPrompts.leadingZeroBitCount
    effect = Effect(next: state, prompts: Number(0, width: width), count: Number(0, width: width))
  }

  var rows: Range<Int> { 0..<specification.catalog.rowCount }

  var keychainRows: [Int] { specification.keychainRows }

  func assumes(_ assumption: Assumption) -> Term { specification.assumes(assumption) }

  func isAtLeast(_ milestone: Milestone?) -> Term { specification.isAtLeast(milestone) }

  /// Notes that `rule` applies when `condition` does, and returns when that is.
  @discardableResult
  func apply(_ rule: Rule, as role: Firing.Role = .item, when condition: Term = true) -> Term {
    let applies: Term = isOpen && condition
    effect.firings.append(Firing(rule: rule, role: role, condition: applies))
    return applies
  }

  /// Notes that `rule` applies when `condition` does, whether or not the call has ended.
  func note(_ rule: Rule, as role: Firing.Role = .item, when condition: Term) {
    effect.firings.append(Firing(rule: rule, role: role, condition: condition))
  }

  /// The step can happen only where `condition` holds.
  func require(_ condition: Term, _ rule: Rule) {
    effect.isEnabled = effect.isEnabled && !apply(rule, as: .precondition, when: !condition)
  }

  /// Ends the call with a status, if it is still open and `condition` holds. Returns when it does.
  @discardableResult
  func end(with status: Status, when condition: Term = true, _ rule: Rule) -> Term {
    let ends: Term = apply(rule, as: .status, when: condition)
    effect.firings[effect.firings.count - 1].status = status
    effect.statuses[status] = effect.gives(status) || ends
    isOpen = isOpen && !ends
    return ends
  }

  /// Applies the rules in `body` only where `condition` holds.
  func given(_ condition: Term, _ body: () -> Void) {
    let elsewhere: Term = isOpen && !condition
    isOpen = isOpen && condition
    body()
    isOpen = isOpen || elsewhere
  }

  /// Runs `body`, which ends the call, and takes that ending back. Returns the statuses that it gave.
  func attempt(_ body: () -> Void) -> [Status: Term] {
    let (wasOpen, earlier): (Term, [Status: Term]) = (isOpen, effect.statuses)
    effect.statuses = [:]
    body()
    defer { (isOpen, effect.statuses) = (wasOpen, earlier) }
    return effect.statuses
  }

  /// Runs `body`, which ends the call, and reopens it after these statuses. Returns when each came.
  @discardableResult
  func goOn(after passing: [Status], _ body: () -> Void) -> [Term] {
    var statuses: [Status: Term] = attempt(body)
    let passed: [Term] = passing.map { statuses.removeValue(forKey: $0) ?? false }
    end(withStatuses: statuses)
    isOpen = .any(passed)
    return passed
  }

  /// Ends the call with the statuses of an attempt.
  func end(withStatuses statuses: [Status: Term]) {
    effect.statuses.merge(statuses) { $0 || $1 }
    isOpen = isOpen && !.any(Status.allCases.compactMap { statuses[$0] })
  }

  func finish() -> Effect {
    effect.statuses[.errSecSuccess] = effect.gives(.errSecSuccess) || isOpen
    effect.next = state
    return effect
  }

  func take(_ slotted: SlottedStep) {
    let before: State = state
    restrictAdversaries(to: slotted.step)
    switch slotted.step {
    case .lock: lock(briefly: false)
    case .lockBriefly: lock(briefly: true)
    case .wait(let seconds): pass(seconds: seconds)
    case .unlock: unlock(byBiometry: false)
    case .unlockBiometry: unlock(byBiometry: true)
    case .reboot: reboot()
    case .background: moveApp(toFront: false)
    case .foreground: moveApp(toFront: true)
    case .failBiometry(let times): failBiometry(times: times)
    case .setPasscode: setPasscode()
    case .changePasscode: changePasscode()
    case .removePasscode: removePasscode(byManagement: false)
    case .mdmClearPasscode: removePasscode(byManagement: true)
    case .enroll: enroll()
    case .unenroll: unenroll(all: false)
    case .unenrollAll: unenroll(all: true)
    case .denyBiometry: setBiometryPermission(denied: true)
    case .allowBiometry: setBiometryPermission(denied: false)
    case .reinstall: reinstall()
    case .offload: offload()
    case .purge: purge(only: nil)
    case .purgeOnly(let item): purge(only: item)
    case .discard: discard()
    case .backup(let kind): backUp(kind, keptIn: slotted.keptIn)
    case .restore(let target, let slot):
      restore(target, from: .backup(slot ?? 0), keptIn: slotted.keptIn)
    case .transfer: transfer(keptIn: slotted.keptIn)
    case .erase: erase()
    case .switchDevice(let slot): switchPhone(to: .aside(slot ?? 0))
    case .sync: sync(onlyIfCurrent: false)
    case .syncCurrent: sync(onlyIfCurrent: true)
    case .steal(let thief): steal(by: thief)
    case .call(let call, let item, let options): perform(call, on: item, options)
    case .list(let options): list(options)
    case .canEvaluate(let policy, let options): canEvaluate(policy, options)
    case .evaluate(let policy, let options): evaluate(policy, options)
    case .invalidate(let context): invalidate(context)
    case .saveDomainState: useDomainState(saving: true)
    case .compareDomainState: useDomainState(saving: false)
    }
    renewKeptContexts()
    settleEarlyWrites(since: before)
  }
}
