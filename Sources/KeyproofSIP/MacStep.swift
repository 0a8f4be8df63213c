/// Something that happens on a Mac.
package enum MacStep: Hashable, Sendable, CustomStringConvertible {
  package enum Actor: String, CaseIterable, Hashable, Sendable {
    case user
    case root
    /// Signed by Apple, with the entitlement to change protected files.
    case installer
  }

  /// The kinds of path that the model tells apart.
  package enum Place: String, CaseIterable, Hashable, Sendable {
    case protected = "a protected path"
    case variable = "a path in /var"
    case open = "an open path"
    /// Known from copies of rootless.conf, not from Apple's guide.
    case listedProtected = "a path that rootless.conf protects"
    case listedOpen = "a path that rootless.conf exempts"
    case relisted = "a path on which releases differ"
    case systemExtension = "a path in /System/Library/Extensions"
    /// The only open path that matters to a kernel extension.
    case extensions = "a path in /Library/Extensions"
    case disk = "a disk device"
  }

  /// A way into another process.
  package enum Route: String, CaseIterable, Hashable, Sendable {
    case debugger
    case taskPort = "task-port"
    case specialPorts = "special-ports"
    case dyld
    case dtrace
  }

  package enum Action: Hashable, Sendable {
    case write(Place)
    case mount(over: Place)
    /// `isEntitled`: the executable has an entitlement that is private to Apple.
    case attach(to: Place, isEntitled: Bool, by: Route)
    case loadKext(from: Place, isSigned: Bool)
    case setKextDevMode
    case setProtection(Bool)
  }

  case act(Actor, Action)
  case reboot
  case bootRecovery
  case reinstall

  package static let all: [MacStep] = {
    var actions: [Action] = [.setProtection(false), .setProtection(true), .setKextDevMode]
    for place: Place in Place.allCases {
      actions += [.write(place), .mount(over: place)]
      for flag: Bool in [false, true] {
        actions.append(.loadKext(from: place, isSigned: flag))
        actions += Route.allCases.map { .attach(to: place, isEntitled: flag, by: $0) }
      }
    }
    let acts: [MacStep] = [Actor.root, .user, .installer].flatMap { actor in
      actions.map { .act(actor, $0) }
    }
    return [.reboot, .bootRecovery, .reinstall] + acts
  }()

  package var actor: Actor? {
    if case .act(let actor, _) = self { actor } else { nil }
  }

  package var action: Action? {
    if case .act(_, let action) = self { action } else { nil }
  }

  package var description: String {
    switch self {
    case .reboot: "reboot"
    case .bootRecovery: "boot into Recovery"
    case .reinstall: "reinstall macOS"
    case .act(let actor, let action): "\(action.text(path: nil)) as \(actor.rawValue)"
    }
  }
}

extension MacStep.Action {
  /// With `path` in place of the kind of path.
  func text(path: String?) -> String {
    switch self {
    case .write(let place): "writing \(path ?? place.rawValue)"
    case .mount(let place): "mounting over \(path ?? place.rawValue)"
    case .attach(let place, let isEntitled, let route):
      "attaching (\(route.rawValue)) to the \(isEntitled ? "entitled " : "")program at \(path ?? place.rawValue)"
    case .loadKext(let place, let isSigned):
      "loading the \(isSigned ? "signed" : "unsigned") kext at \(path ?? place.rawValue)"
    case .setKextDevMode: "setting kext-dev-mode"
    case .setProtection(let isOn): "running csrutil \(isOn ? "enable" : "disable")"
    }
  }
}

/// What can be asked of a Mac's state.
package enum MacFact: Int, CaseIterable, Hashable, Sendable {
  /// The setting in NVRAM.
  case settingIsOn
  /// The running kernel read it as on.
  case isEnforcing
  case inRecovery
  case kextDevMode
  /// Someone other than the installer has changed protected content, as a file or on its disk.
  case systemIsAltered
  case systemIsCovered
  case restrictedProcessIsEntered
  case unsignedKextIsLoaded
}

/// Something about System Integrity Protection that Apple has not published, or that a path does
/// not tell.
package enum IntegrityAssumption: String, CaseIterable, Hashable, Sendable {
  case varIsProtected = "var-is-protected"
  case diskBacksSystem = "disk-backs-system"
  case installerWritesDisks = "installer-writes-disks"
  case signedKextLoadsAnywhere = "signed-kext-loads-anywhere"
  case releaseProtectsPath = "release-protects-path"
  case kextCameWithSystem = "kext-came-with-system"

  /// The position in `allCases`, and so in a world.
  package var index: Int { Self.allCases.prefix { $0 != self }.count }

  /// Every way to answer those that are not pinned.
  package static func worlds(pinning pins: [IntegrityAssumption: Bool] = [:]) -> [[Bool]] {
    allCases.reduce([[]]) { worlds, assumption in
      (pins[assumption].map { [$0] } ?? [false, true]).flatMap { answer in
        worlds.map { $0 + [answer] }
      }
    }
  }
}
