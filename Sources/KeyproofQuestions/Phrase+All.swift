import KeyproofLanguage

// The table of phrases. Its words are those of `Vocabulary`, and `Pattern` has the notation.
extension Phrase {
  static let all: [Phrase] =
    grammar + verbs + prompts + states + passcode + biometry + events + copies + adversaries
    + targets + unmodelled

  private static let grammar: [Phrase] = [
    Phrase(
      """
      phone, app, user, screen, keychain, item, entry, value, key, file, flag, default, credential,
      state, target, task, code, process, system, ios, main, run, turn, in, on, at, to, for, by,
      with, from, across, through, between, against, as, about, why, how, whether, =or not,
      =tell me, =is true, =going to, guarantee, =for sure, cause, make, =result in, settings, mode, login, assume, =set as new,
      which, arrive, come, hand, chance, =keep copy, =with/steal/get copy, =besides user/me/us/app, =same account, =protect enclave, api,
      what, confirm, verify, check, expect, result, too, install, test, root, moment, time, wonder,
      =want to know, call
      """, .implied),
    Phrase("when, once, =as soon as, =as long as, =what when", .link(.when)),
    Phrase("after", .link(.after)),
    Phrase("then", .link(.then)),
    Phrase("and", .link(.and)),
    Phrase("but", .but),
    Phrase("or", .link(.or)),
    Phrase("not, never", .not),
    Phrase("cannot, unable, impossible", .not, .can),
    Phrase("without", .link(.when), .lacking).lastResort,
    Phrase("=not longer", .not),
    Phrase("can, =any way, =protect to", .can),
    Phrase("only", .only),
    Phrase("require", .only, .verb(.use)),
    Phrase("who, =what can", .who),
    Phrase("present", .there),
    Phrase("=which/what attacker/thief require?", .who),
    Phrase("=what happen", .whatHappens),
    Phrase("=in which/what state", .link(.when)),
    Phrase("happen, attempt", .implied),
  ]

  private static let verbs: [Phrase] = [
    Phrase("read, available", .verb(.read)),
    Phrase(
      "extract", .verb(.read),
      .onlyFor(
        { !$0.kind.isUsedInPlace }, "such a key never leaves the Secure Enclave; ask who can use it"
      )),
    Phrase("sign", .verb(.read), .onlyFor(\.kind.isCryptographicKey, "only a key can sign")),
    Phrase(
      "find, found", .verb(.use),
      .onlyFor({ $0.kind.api != .files }, "ask whether the file can be read")
    ),
    Phrase("unavailable, =lose read, block", .opposite, .verb(.read)),
    Phrase("get, use, open, return, share, =with prompt", .verb(.use)),
    Phrase("recover, take, grab", .verb(.read)).lastResort,
    Phrase("work", .can, .verb(.use)),
    Phrase(
      "fail silently?, =get/return/throw fail, =stop/break work", .opposite, .can, .verb(.use)),
    Phrase("write new?, =write/set new value", .verb(.write)),
    Phrase("add, create, set, =add/set/enroll new/other 1", .verb(.add)),
    Phrase("update, writable", .can, .verb(.write)),
    Phrase("unwritable", .opposite, .verb(.write)),
    Phrase("change, reset, =other/new value, =lose value, =value lose", .verb(.change)),
    Phrase("remove, erase, purge", .verb(.remove)),
    Phrase("lose, affect, kill", .verb(.lose)),
    Phrase(
      "=leave behind", readings: [[.verb(.lose), .onNewPhone], [.verb(.survive), .onThisPhone]]),
    Phrase("survive, keep, leave, unaffected, recover", .verb(.survive)),
    Phrase("keep value, =keep? same/old/original value, =survive? same", .verb(.keepValue)),
    Phrase("contain, copy, =keep/available/leak/survive/present/found in/to", .verb(.contain)),
    Phrase("exclude, =keep/survive from", .opposite, .verb(.contain)),
    Phrase("protect", .verb(.protect)),
  ]

  private static let prompts: [Phrase] = [
    Phrase(
      """
      silently, =without/not show/trigger? biometry/passcode/user/any? prompt user?,
      =without prompt user? for biometry/passcode
      """, .without(.prompt), .verb(.use)),
    Phrase(
      """
      =show/trigger/require? user? prompt user/contain?, =require user presence
      """, .opposite, .without(.prompt), .verb(.use)),
    Phrase(
      "=show/trigger/require? biometry prompt, =prompt user? for/with? biometry/finger/face",
      readings: asking(for: .biometry, takenBy: [.biometryAny, .biometryCurrentSet])),
    Phrase(
      "=show/trigger/require? passcode prompt, =prompt user? for/with? passcode",
      readings: asking(for: .passcode, takenBy: [.devicePasscode])),
    Phrase(
      "require biometry/finger/face, =protect by/with biometry, =only with biometry", .opposite,
      .without(.biometry), .verb(.use)),
    Phrase(
      """
      =with only? phone? passcode only/alone?, =with? passcode instead biometry?,
      fallback to? passcode, =enter/type/use passcode instead biometry?, =by enter/type/use passcode, =use passcode, =only passcode,
      =without use/with biometry/finger/face
      """, readings: [[.without(.biometry), .verb(.use)], [.circumstance(.knowsPasscode)]]),
    Phrase(
      "=with biometry/finger/face only/alone?, =without enter/type passcode",
      readings: [[.without(.passcode), .verb(.use)]]),
    Phrase(
      "=without biometry/finger/face",
      readings: [
        [.circumstance(.noBiometry)], [.without(.biometry)],
        [.circumstance(Circumstance().narrowing(to: Adversary.allCases))],
      ]),
    Phrase(
      "=without phone? passcode", readings: [[.circumstance(.noPasscode)], [.without(.passcode)]]),
    Phrase(
      "require phone? passcode set?, =protect by/with phone? passcode",
      readings: [
        [.opposite, .verb(.use), .circumstance(.noPasscode)],
        [.opposite, .verb(.use), .without(.passcode)],
      ]),
  ]

  private static let states: [Phrase] = [
    Phrase(
      "lock, screen disable, sleep, asleep, =after grace period?, =grace period? over", is: .locked),
    Phrase(
      "=before/without phone/user? unlock", is: Circumstance.locked.changed { $0.event = nil }),
    Phrase(
      "=not unlock",
      is: Circumstance.locked.changed { ($0.state, $0.event) = (.not(.device(.unlocked)), nil) }),
    Phrase("=not lock", is: .state(.not(.device(.locked)), .unlocked, entry: [.unlock])),
    Phrase("=1? unlock, =unlock phone? with passcode, =passcode unlock", is: .unlocked),
    Phrase("=enter/type passcode", is: .event(.unlock).narrowing(to: [.passcodeThief])),
    Phrase("=unlock phone? with biometry/finger/face", is: .event(.unlockBiometry)),
    Phrase(
      """
      bfu, =before phone/user? first unlock, =before phone/user? unlock phone? for? first/1 time,
      =before phone/user? unlock phone? once, =before user? first? enter/type passcode,
      =not/never phone? unlock phone? since last/survive? reboot, =not yet unlock, =not unlock phone? yet,
      =not unlock phone? once
      """, is: .restarted),
    Phrase(
      """
      afu, =after? phone/user? first unlock, =after? phone/user? unlock phone? at? least? once,
      =after? phone/user? unlock phone? for? first time, =unlock phone? once? since reboot
      """, is: .unlockedOnce),
    Phrase(
      """
      grace period?, =just lock, =just/right/immediately/straight after phone/user/screen? lock,
      =first? few/couple seconds after phone? lock, =in/first 10 seconds after? phone? lock,
      lock briefly
      """, is: .state(.device(.grace), .locked, entry: [.lockBriefly]).happening(as: [.lockBriefly])
    ),
    Phrase(
      """
      background, =contain/move to background, =launch in background, =background launch/thread,
      prewarm, =silently notification handler?
      """, is: .background),
    Phrase(
      "=background app? task/read/refresh/sync/job/contain",
      is: .state(
        TargetType.backgroundTask.states(guardedBy: nil), .background, entry: [.background])),
    Phrase(
      "foreground, open/use app, =in use", is: .foreground),
    Phrase("first? launch", is: .foreground, .background),
    Phrase("=protect value available", is: .state(.device(.protectedDataAvailable), .unlocked)),
    Phrase(
      "=protect value unavailable, =protect value not available",
      is: .state(.not(.device(.protectedDataAvailable)), .locked, entry: [.lock])),
  ]

  private static let passcode: [Phrase] = [
    Phrase(
      """
      =not phone? passcode set?, =passcode not set, =without passcode set, =not/never set passcode,
      =phone without passcode
      """, is: .noPasscode),
    Phrase("=not/without know phone/user? passcode", is: Circumstance().narrowing(to: .noPasscode)),
    Phrase("know? passcode, =know user enter/type passcode", is: .knowsPasscode),
    Phrase(
      "=with? passcode set",
      is: .state(.device(.passcodeSet), entry: []).happening(as: [.setPasscode])),
    Phrase("set/add/create new? phone? passcode", is: .event(.setPasscode)),
    Phrase(
      "remove/disable phone? passcode, =turn phone? passcode disable, =passcode turn disable",
      is: .event(.removePasscode).narrowing(to: [.mdmAdmin])),
    Phrase("change/update phone? passcode, =new passcode", is: .event(.changePasscode)),
    Phrase("=set new passcode", is: .event(.changePasscode), .event(.setPasscode)),
    Phrase(
      "reset phone? passcode", is: .event(.changePasscode), .event(.removePasscode, .setPasscode)),
    Phrase(
      """
      =remove/disable phone? passcode and/then turn? set/add/on new? 1?,
      =turn? passcode turn? remove/disable and/then turn? new? 1? set/add/on,
      =remove/disable and/then set/add phone? passcode
      """, is: .event(.removePasscode, .setPasscode)),
    Phrase(
      "=set/add passcode and/then turn? remove/disable, =passcode set/add and/then turn? remove/disable",
      is: .event(.setPasscode, .removePasscode)),
    Phrase(
      """
      mdm remove/reset/disable/erase phone? passcode, =passcode remove/reset by/with/through mdm,
      =mdm mdm remove/reset phone? passcode, =remove/reset passcode by/with/through mdm
      """, is: .event(.mdmClearPasscode).narrowing(to: [.mdmAdmin])),
  ]

  private static let biometry: [Phrase] = [
    Phrase(
      """
      add/enroll/set new/other? biometry? finger/fingers/face, add/enroll/set new/other? biometry,
      new/other biometry/finger/face enroll?, enroll,
      =add/enroll/set new/other? finger/face to/in/for biometry
      """, is: .event(.enroll).narrowing(to: [.passcodeThief])),
    Phrase(
      "=with? biometry enroll/set", is: .state(.device(.biometryEnrolled), entry: []),
      .event(.enroll)
    ),
    Phrase(
      "remove/unenroll 1? biometry/enroll? finger, =remove/unenroll 1 fingers, =remove finger from biometry, =finger remove from biometry, unenroll",
      is: .event(.unenroll)),
    Phrase(
      """
      remove/unenroll all? enroll? biometry/fingers/face enroll/value?,
      =remove/unenroll all/every/survive/only enroll? finger
      """, is: .event(.unenrollAll)),
    Phrase(
      "disable biometry, =turn biometry disable, =biometry turn disable", is: .event(.unenrollAll),
      .event(.denyBiometry)),
    Phrase(
      """
      reset biometry, reenroll biometry/finger/fingers/face?, =set biometry again,
      =biometry set again, =remove/reset/disable biometry/finger/face and/then set/add/enroll/reenroll,
      =biometry remove/reset/disable and/then set/add/enroll/reenroll,
      =remove and/then set/add/enroll/reenroll biometry/finger/face
      """, is: .event(.unenrollAll, .enroll)),
    Phrase(
      "change/update enroll? biometry/finger/fingers/face set?, change enroll", is: .event(.enroll),
      .event(.unenroll)),
    Phrase(
      """
      =not biometry/finger/fingers/face enroll/set/add?, =biometry not/never enroll/set,
      =without biometry/finger/fingers/face enroll/set, =not/never enroll/set biometry/finger/fingers/face,
      =phone without biometry
      """, is: .noBiometry),
    Phrase(
      "=biometry unavailable/block, =biometry not available/work",
      is: .state(.and(.device(.passcodeSet), .not(.device(.biometryReady))))),
    Phrase("=biometry available/ready/work", is: .state(.device(.biometryReady), entry: [])),
    Phrase(
      """
      biometry? lockout, =biometry lock, =lockout biometry, =lock from biometry,
      =biometry? lockout? after? too many fail? biometry? attempt/time/match?,
      =biometry fail too many time/attempt, =fail biometry too many time
      """,
      is: .state(.device(.biometryLockedOut), entry: [.failBiometry(times: 5)])
        .happening(as: [.failBiometry(times: 5)])),
    Phrase("#? fail biometry attempt/time/match?") { count in
      guard let count: Int else {
        return [[.without(.biometry)], [.circumstance(.event(.failBiometry(times: 1)))]]
      }
      guard (1...TextLimits.number).contains(count) else { return [] }
      return [[.circumstance(.event(.failBiometry(times: count)))]]
    },
    Phrase(
      """
      deny app? biometry permission/read?, =deny permission for/to use? biometry,
      =deny/disable biometry permission? for app, =biometry disable/deny for app,
      =not biometry permission, =not can to? use biometry
      """,
      is: .state(NamedState.faceIdDenied.condition, entry: [.denyBiometry])
        .happening(as: [.denyBiometry])),
    Phrase("allow biometry permission?, allow permission?", is: .event(.allowBiometry)),
  ]

  private static let events: [Phrase] = [
    Phrase(
      """
      reboot, shutdown, =phone turn? disable and/then turn? on/set, =turn phone disable and/then on/set,
      =battery lose
      """, is: .event(.reboot).narrowing(to: [.forensicBfu], or: [.passcodeThief, .mdmAdmin])),
    Phrase(
      """
      reinstall/uninstall app?, remove/erase app, =new install, =install app? again,
      =remove/uninstall app? and/then reinstall/install app?, =app remove/uninstall and/then reinstall/install
      """, is: .event(.reinstall)),
    Phrase("=remove with app", .verb(.lose), .circumstance(.event(.reinstall))).lastResort,
    Phrase("offload app?, =offload app? and/then reinstall", is: .event(.offload)),
    Phrase(
      """
      erase phone, factory reset, =erase all value and settings, remote/mdm erase,
      =erase phone? remotely
      """, is: .event(.erase)),
    Phrase("reset phone", is: .event(.erase), .event(.reboot)),
    Phrase("erase", is: .event(.erase).changed { $0.isAlsoVerb = true }).lastResort,
    Phrase(
      "purge/remove/empty cache, low storage/space, =low on storage/space", is: .event(.purge)),
    Phrase("overnight", is: .event(.wait(seconds: 8 * 3_600))),
    waiting("seconds", 1), waiting("minute", 60), waiting("hour", 3_600), waiting("day", 86_400),
  ]

  private static let copies: [Phrase] = [
    Phrase("backup", is: .anyBackup),
    Phrase("=make backup", .link(.when), .circumstance(.anyBackup)),
    Phrase("take", .link(.when)),
    Phrase(
      "icloud, =icloud account",
      is: .route(arrives: false) { $0.backupKind == .icloud || $0 == .cloud }
        .narrowing(to: [.icloudThief, .backupThief])),
    Phrase(
      "account, =icloud password",
      is: Circumstance().narrowing(to: [.icloudThief, .backupThief])),
    Phrase("=not/without backup", is: .route(arrives: false) { $0 == .cloud }),
    Phrase(
      "computer",
      is: .route(arrives: false) { [.encrypted, .unencrypted].contains($0.backupKind) }
        .narrowing(to: .withBackup)),
    Phrase(
      "encrypted",
      is: .route(arrives: false) { $0.backupKind == .encrypted }
        .narrowing(to: [.backupThief], or: [.backupFinder]).changed { $0.isAdjective = true }),
    Phrase(
      "unencrypted, =not encrypted",
      is: .route(arrives: false) { $0.backupKind == .unencrypted }.narrowing(to: [.backupFinder])
        .changed { $0.isAdjective = true }),
    Phrase("know? backup? password", is: Circumstance().narrowing(to: [.backupThief])),
    Phrase(
      "=not/without know? backup? password",
      .circumstance(Circumstance().narrowing(to: [.backupFinder])),
      .onlyFor(
        { !$0.kind.isAppData }, "backup-finder may hold an unencrypted backup, so ask about them")
    ),
    Phrase(
      "sync, =icloud keychain, =login to? icloud/account keychain?",
      is: .route(arrives: false) { $0 == .cloud }.narrowing(to: [.icloudThief])),
    Phrase(
      "other? ipad, =across/between phone, =my/user other phone",
      is: .route(arrives: false) { $0 == .cloud }.happening(as: [.sync, .switchDevice()])),
    Phrase(
      "restore",
      is: .route(arrives: true, unusual: { $0.backupKind == .unencrypted || $0 == .cloud }) {
        $0 != .transfer
      }.narrowing(to: .withBackup)),
    Phrase(
      "=same/original phone",
      is: .route(arrives: true, unusual: \.isUnencrypted, \.endsOnSamePhone).narrowing(to: [
        .otherApp
      ])),
    Phrase(
      """
      =set/buy/get? new/other phone, move, =move/change/upgrade phone, =phone upgrade/change,
      =upgrade to new phone
      """, is: .toNewPhone.narrowing(to: .withBackup + [.icloudThief])),
    Phrase(
      "transfer", is: .route(arrives: true, unusual: { $0 != .transfer }) { !$0.endsOnSamePhone }),
    Phrase(
      "direct? phone to phone, direct, quickstart", is: .route(arrives: true) { $0 == .transfer }),
    Phrase("=leave phone", is: .toNewPhone.changed { $0.standsAlone = true }),
    Phrase(
      "=survive on/with phone only?, =tie to phone, =phone tie/only, =only on this phone",
      readings: [
        [.opposite, .circumstance(.toNewPhone.changed { $0.standsAlone = true })],
        [.verb(.survive), .onThisPhone],
      ]),
  ]

  private static let adversaries: [Phrase] = [
    Phrase("attacker, anyone", is: .adversary(Adversary.allCases)),
    Phrase("nobody", .opposite, .circumstance(.adversary(Adversary.allCases))),
    Phrase("=nobody unlock", is: Circumstance.locked.changed { $0.event = nil }),
    Phrase("someone", is: .adversary(Adversary.allCases).changed { $0.mayBeOwner = true }),
    Phrase("expose, leak, steal", .verb(.read), .circumstance(.adversary(Adversary.allCases))),
    Phrase(
      "thief",
      is: .adversary(.phoneThieves + [.backupThief, .icloudThief], or: [.backupFinder])),
    Phrase(
      """
      steal/take phone, =find/found/get/keep lose? phone, physical read/possession, =phone lose or steal, =lose or steal phone
      """, is: .adversary(.phoneThieves, or: [.borrower, .mdmAdmin])),
    Phrase("lose phone", is: .adversary(.phoneThieves), .toNewPhone),
    Phrase(
      "=steal/take/find/found lock phone",
      is: .adversary([.forensicBfu, .forensicAfu], or: [.passcodeThief])),
    Phrase(
      "=steal/take/find/found unlock phone", is: .adversary([.snatcher], or: [.passcodeThief])),
    Phrase("=steal/find/found backup", is: .adversary(.withBackup)),
    Phrase("snatch, snatcher, grab", is: .adversary([.snatcher]).changed { $0.isAlsoVerb = true }),
    Phrase(
      "=not/without phone",
      is: Circumstance().narrowing(to: .withBackup + [.icloudThief, .otherApp])),
    Phrase("borrow", is: .adversary([.borrower])),
    Phrase(
      "forensic tool/attacker/extract/image/analyst/lab?",
      is: .adversary([.forensicBfu, .forensicAfu], or: [.snatcher, .passcodeThief])),
    Phrase("jailbreak", is: .adversary(.phoneThieves)),
    Phrase("mdm", is: .adversary([.mdmAdmin])),
    Phrase(
      """
      =other/malicious malicious? app, malicious,
      =app from/by other developer/team/vendor, =other developer/team/vendor app
      """, is: .adversary([.otherApp])),
  ]

  private static let targets: [Phrase] = [
    Phrase(
      "=contain? notification? notification service? extension/target?, nse",
      .targetsOfType([.notificationService], word: "notif")),
    Phrase("=lock/home? screen? widget", .targetsOfType([.widget], word: "widget")),
    Phrase("=share extension", .targetsOfType([.share], word: "share")),
    Phrase("apple? watch", .targetsOfType([.watch], word: "watch")),
    Phrase("siri, intent, shortcut", .targetsOfType([.intent], word: "intent")),
    Phrase("vpn", .targetsOfType([.vpn], word: "vpn")),
    Phrase("voip notification?, callkit", .targetsOfType([.callPush], word: "call")),
    Phrase("extension", .targetsOfType(TargetType.allCases.filter(\.hasOwnContainer), word: "")),
    Phrase("=which/what/all/every target", .targetsOfType(TargetType.allCases, word: "")),
  ]

  private static let unmodelled: [Phrase] = [
    Phrase(
      "update/upgrade app, =new app? version/release/build",
      .unmodelled("an update of the app is no step; 'keyproof diff OLD NEW' shows what one strands")
    ),
    Phrase(
      "update/upgrade ios/os/system/software",
      .unmodelled("an update of iOS is no step; ask about 'reboot', and pick releases with --ios")),
    Phrase(
      "disable icloud keychain?, =turn icloud keychain? disable, =icloud keychain? turn disable, =log from? icloud",
      .unmodelled("leaving iCloud or iCloud Keychain is no step")),
    Phrase("=ios #", .unmodelled("pick releases with --ios")),
    Phrase(
      "quit app?, reboot/kill app",
      .unmodelled("the end of the app's process is no step; ask about 'reboot' or 'reinstall'")),
    Phrase(
      "=my/our other app, =same developer/team/group",
      .unmodelled("declare another app of yours under 'targets', and ask about that")),
  ]

  /// Whether the item prompts, if its prompt would take that credential. If not, it is not needed.
  private static func asking(for credential: Query.Restriction, takenBy flags: [AccessFlag])
    -> [[Meaning]]
  {
    [true, false].map { takes in
      let fits: @Sendable (ItemSettings) -> Bool = {
        takes == ($0.hasGate || (flags + [.userPresence]).contains(where: $0.protection.has))
      }
      return [.opposite, .without(takes ? .prompt : credential), .verb(.use), .onlyFor(fits, "")]
    }
  }

  private static func waiting(_ unit: String, _ seconds: Int) -> Phrase {
    Phrase("=wait? #? \(unit)") { number in
      let count: Int = number ?? 1
      guard count <= TextLimits.days * 86_400 / seconds else { return [] }
      return [[.circumstance(.event(.wait(seconds: count * seconds)))]]
    }
  }
}
