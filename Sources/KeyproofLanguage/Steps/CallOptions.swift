/// The position of a named LAContext in its document's list of contexts.
package typealias ContextIndex = Int

/// The `key=value` options of a call.
package struct CallOptions: Hashable, Sendable {
  package enum Interface: UInt8, CaseIterable, Hashable, Sendable {
    case allow
    case fail
    case skip

    package var name: String { String(describing: self) }
  }

  /// What happens at a prompt.
  package enum User: UInt8, CaseIterable, Hashable, Sendable {
    /// Gives whatever works.
    case willing
    case biometry
    case passcode
    case cancel
    case fallback
    case wrong
    /// The system takes the prompt away, as when a call comes in.
    case interrupted
    /// The app invalidates the context while the prompt is up.
    case appCancel

    package var name: String { hyphenated(String(describing: self)) }
  }

  /// The application password that the app puts in the context.
  package enum Password: UInt8, CaseIterable, Hashable, Sendable {
    case right
    case wrong
    case missing

    package var name: String { self == .missing ? "none" : String(describing: self) }
  }

  package var ui: Interface
  package var user: User
  package var password: Password
  /// Nil is a fresh context, or the one that the item keeps.
  package var context: ContextIndex?
  /// `match=accessible`.
  package var matchesClass: Bool
  /// `match=row`: a read of the item's own row, whatever the app's query would match.
  package var matchesOwnRow: Bool = false
  /// On `list`, a filter; on `update`, the new class.
  package var accessible: Accessibility?
  /// `app=other`.
  package var isOtherApp: Bool
  /// `reuse=30s`: how old a biometric unlock may be and still count as this call's match.
  package var reuseSeconds: Int

  package init(
    ui: Interface = .allow, user: User = .willing, password: Password = .right,
    context: ContextIndex? = nil, matchesClass: Bool = false, accessible: Accessibility? = nil,
    isOtherApp: Bool = false, reuseSeconds: Int = 0
  ) {
    self.ui = ui
    self.user = user
    self.password = password
    self.context = context
    self.matchesClass = matchesClass
    self.accessible = accessible
    self.isOtherApp = isOtherApp
    self.reuseSeconds = reuseSeconds
  }
}

/// The key of a `key=value` option, in the order that they are printed.
package enum OptionKey: String, CaseIterable, Sendable {
  case ui
  case user
  case password
  case context
  case reuse
  case match
  case accessible
  case app
  case backup
  case old
}

extension CallOptions {
  /// `match=row`.
  package static var ownRow: CallOptions {
    var options: CallOptions = CallOptions()
    options.matchesOwnRow = true
    return options
  }

  /// The keys whose values are not the default.
  package var givenKeys: [OptionKey] {
    OptionKey.allCases.filter { key in
      switch key {
      case .ui: ui != .allow
      case .user: user != .willing
      case .password: password != .right
      case .context: context != nil
      case .reuse: reuseSeconds != 0
      case .match: matchesClass || matchesOwnRow
      case .accessible: accessible != nil
      case .app: isOtherApp
      case .backup, .old: false
      }
    }
  }
}

extension Step {
  /// The options that mean something on this step.
  package var optionKeys: [OptionKey] {
    let prompting: [OptionKey] = [.ui, .user, .context, .reuse]
    let keychain: [OptionKey] = prompting + [.password, .app]
    return switch self {
    case .call(let call, _, _):
      switch call {
      case .add: keychain
      case .update: keychain + [.match, .accessible]
      case .read, .find, .delete, .sign, .write: keychain + [.match]
      case .open, .close: [.app]
      }
    case .list: keychain + [.accessible]
    case .evaluate: prompting
    case .canEvaluate: [.context]
    case .restore: [.backup]
    case .switchDevice: [.old]
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge,
      .purgeOnly,
      .discard, .backup, .transfer,
      .sync, .syncCurrent, .erase, .steal, .invalidate, .saveDomainState, .compareDomainState:
      []
    }
  }
}
