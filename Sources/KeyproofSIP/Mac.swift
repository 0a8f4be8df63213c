import KeyproofExplorer

/// System Integrity Protection as a machine: files carry a flag, the kernel reads NVRAM when it
/// starts, and a process is marked when it is launched.
package struct Mac: Hashable, Sendable {
  private struct NVRAM: Hashable {
    var protects: Bool
    var hasKextDevMode: Bool = false
  }

  /// All that a restart forgets.
  private struct Kernel: Hashable {
    let protects: Bool
    var hasMountOverSystem: Bool = false
    var hasUnsignedCode: Bool = false
    var hasIntruderInRestrictedProcess: Bool = false
  }

  private struct File {
    let hasFlag: Bool

    init(at place: MacStep.Place, _ oracle: Oracle) {
      hasFlag =
        switch place {
        case .protected, .listedProtected: true
        case .open, .listedOpen, .extensions, .disk: false
        case .variable: oracle.assumes(.varIsProtected)
        case .relisted: oracle.assumes(.releaseProtectsPath)
        case .systemExtension: oracle.assumes(.kextCameWithSystem)
        }
    }
  }

  private var nvram: NVRAM
  /// Nil in Recovery, where the installed system is not running and is just a volume.
  private var kernel: Kernel?
  private var hasForeignContent: Bool = false

  package init(isProtected: Bool) {
    nvram = NVRAM(protects: isProtected)
    kernel = Kernel(protects: isProtected)
  }

  package func holds(_ fact: MacFact) -> Bool {
    switch fact {
    case .settingIsOn: nvram.protects
    case .isEnforcing: kernel?.protects == true
    case .inRecovery: kernel == nil
    case .kextDevMode: nvram.hasKextDevMode
    case .systemIsAltered: hasForeignContent
    case .systemIsCovered: kernel?.hasMountOverSystem == true
    case .restrictedProcessIsEntered: kernel?.hasIntruderInRestrictedProcess == true
    case .unsignedKextIsLoaded: kernel?.hasUnsignedCode == true
    }
  }

  /// Nil if the step is refused.
  package func after(_ step: MacStep, asking oracle: Oracle) -> Mac? {
    var mac: Mac = self
    switch step {
    case .reboot: mac.kernel = Kernel(protects: nvram.protects)
    case .bootRecovery: mac.kernel = nil
    case .reinstall:
      mac.hasForeignContent = false
      mac.kernel = Kernel(protects: nvram.protects)
    case .act(let actor, let action):
      guard mac.perform(action, as: actor, oracle) else { return nil }
    }
    return mac
  }

  private mutating func perform(_ action: MacStep.Action, as actor: MacStep.Actor, _ oracle: Oracle)
    -> Bool
  {
    switch action {
    case .write(.disk): return actor != .user && writeDisk(as: actor, oracle)
    case .write(let place): return write(File(at: place, oracle), as: actor)
    case .mount(let place): return actor != .user && mount(over: File(at: place, oracle))
    case .attach(let place, let isEntitled, let route):
      if actor == .user && route == .dtrace { return false }
      return enterProcess(isRestricted: isEntitled || File(at: place, oracle).hasFlag)
    case .loadKext(let place, let isSigned):
      return actor != .user && loadKext(from: place, isSigned: isSigned, oracle)
    case .setKextDevMode:
      nvram.hasKextDevMode = true
      return actor != .user
    case .setProtection(let isOn):
      nvram.protects = isOn
      return actor != .user && kernel == nil
    }
  }

  private mutating func write(_ file: File, as actor: MacStep.Actor) -> Bool {
    guard file.hasFlag else { return true }
    switch actor {
    case .user: return false
    case .installer: return true
    case .root:
      hasForeignContent = true
      return kernel?.protects != true
    }
  }

  private mutating func writeDisk(as actor: MacStep.Actor, _ oracle: Oracle) -> Bool {
    guard oracle.assumes(.diskBacksSystem) else { return true }
    if actor == .installer, kernel?.protects == true {
      return oracle.assumes(.installerWritesDisks)
    }
    return write(File(at: .protected, oracle), as: actor)
  }

  private mutating func mount(over folder: File) -> Bool {
    guard let running: Kernel = kernel else { return false }
    guard folder.hasFlag else { return true }
    kernel?.hasMountOverSystem = true
    return !running.protects
  }

  private mutating func enterProcess(isRestricted: Bool) -> Bool {
    guard let running: Kernel = kernel else { return false }
    guard isRestricted else { return true }
    kernel?.hasIntruderInRestrictedProcess = true
    return !running.protects
  }

  private mutating func loadKext(from place: MacStep.Place, isSigned: Bool, _ oracle: Oracle)
    -> Bool
  {
    guard let running: Kernel = kernel else { return false }
    if !isSigned { kernel?.hasUnsignedCode = true }
    guard running.protects else { return true }
    guard isSigned else { return false }
    switch place {
    case .extensions, .systemExtension, .protected, .listedProtected: return true
    case .open, .listedOpen, .relisted, .variable, .disk:
      return oracle.assumes(.signedKextLoadsAnywhere)
    }
  }
}

extension Oracle {
  fileprivate func assumes(_ assumption: IntegrityAssumption) -> Bool {
    answer(to: assumption.index)
  }
}
