/// Brings the forms and synonyms of a word to the one that the phrases use.
enum Vocabulary {
  /// A word as the phrases have it, and the token after it.
  typealias Word = (text: String, end: Int)

  /// They change no meaning, and may stand anywhere, also inside a phrase.
  static let fillers: Set<String> = Set(
    words(
      in: """
        a an the my our your their his her its this that these those any some each every all both own
        is are was were be been being am do does did don doesn didn isn aren wasn weren hasn haven
        has have had will would won wouldn shall should shouldn 's 're 've 'm 'd 'll
        i we you they he she it me us them itself there of
        still also really actually even ever always already yet just right straight immediately
        directly simply completely fully automatically successfully reliably properly safely
        currently please again back re later afterwards afterward anymore now else so such
        anywhere normally usually generally exactly definitely
        """))

  /// The first of each line stands for the others. An underscore parts the words of one synonym.
  private static let synonyms: String = """
    not 't no
    can ok okay could may might able possible allowed permitted succeed
    when while whilst if during provided assuming given whenever where case suppose
    after following upon post
    then followed_by and_then
    before until prior_to till
    and plus
    from out_of
    to into onto
    in inside within
    with using via along_with together_with
    phone device iphone handset
    app application
    user owner customer
    someone somebody person people partner spouse child kid coworker colleague roommate
    anyone anybody whoever
    nobody no_one noone
    thief thieves robber mugger pickpocket
    attacker adversary hacker intruder stranger bad_actor
    forensic forensics police cop cellebrite graykey law_enforcement examiner
    jailbreak jailbroken rooted
    take took taken
    steal stole stolen theft seize confiscate pick_up
    borrow borrower friend lend lent
    mdm company corporate admin administrator employer
    know knew known learn guess crack watched shoulder_surf observe saw seen
    passcode pass_code pin_code device_pin phone_pin
    biometry face_or_finger finger_or_face face_or_fingerprint fingerprint_or_face \
    face_id_or_touch_id touch_id_or_face_id biometric face_id faceid touch_id touchid optic_id
    finger fingerprint thumb
    fingers fingerprints faces
    face appearance
    bfu never_unlock never_been_unlock
    reboot restart boot cold_boot power_on power_cycle boot_up hard_reset startup start_up
    shutdown shut_down power_off power_down
    lock relock
    lockout lock_out
    read readable access accessible fetch load retrieve retrievable decrypt usable see look_up \
    lookup query reach reachable view visible peek snoop get_hold get_at obtain secitemcopymatching
    sign sign_with
    extract extraction extractable dump exfiltrate export exportable pull
    expose take_over unsafe break_into broke_into broken_into vulnerable compromise at_risk exposure hack breach phish
    available availability
    unavailable out_of_reach off_limits unreadable inaccessible unusable
    get got gotten
    writable writeable
    write wrote written save store put secitemadd secitemupdate
    update rotate modify
    change alter replace overwrite overwrote overwritten
    add register
    create generate
    enroll enrol enrollment enrolment
    reenroll reenrol re_enroll re_enrol reenrollment reenrolment re_enrollment
    unenroll unenrol un_enroll
    set set_up setup configure enable turn_on switch_on back_on activate readd re_add
    remove deletable delete clear drop removal deletion secitemdelete
    erase wipe nuke erasure
    disable off switch_off deactivate
    lose lost loss gone dead vanish disappear die invalidate invalid invalidation destroy break broke \
    broken go_away missing
    survive make_it_through get_through persist persistent persistence outlive last remain stay exist valid intact stick_around \
    around live alive
    keep kept retain preserve maintain hold
    value content secret data
    same unchanged
    contain land include inclusion end_up part appear show_up upload sent send go goes went
    exclude left_out omit skip
    protect safe secure hidden
    require need must have_to has_to had_to necessary
    prompt ask dialog interaction authenticate authentication auth ui popup pop_up alert
    silently silent
    fail failure error unsuccessful wrong
    backup back_up
    restore restoration
    recover recoverable come_back came_back regain reappear
    quickstart quick_start
    move move_over swap migrate migration carry_over carry switch travel follow come_along come_over make_it
    sync replicate propagate synchronize synchronise synchronizable synchronization
    icloud cloud
    account apple_id apple_account
    computer itunes finder local mac laptop
    unencrypted plain non_encrypted
    encrypted encryption password_protected
    new replacement fresh brand_new next
    other another different second additional extra alternate
    reinstall re_install reinstallation
    uninstall uninstallation
    install installation
    background backgrounded suspend
    foreground in_front active
    deny revoke refuse decline
    allow grant
    affect impact effect_on
    leave left
    tie tied bound bind
    happen become
    notification push
    malicious third_party rogue malware
    quit terminate force_quit force_close crash relaunch close
    launch start wake woken woke
    prewarm pre_warm
    fallback fall_back
    log sign_out log_out
    login sign_in log_in
    besides except apart_from other_than
    over end expire pass elapse
    instead instead_of rather_than
    attempt try
    seconds sec secs s
    minute min m
    hour h
    1 one
    2 two twice
    3 three
    4 four
    5 five
    10 ten
    """

  private static let longestSynonym: Int = 5

  private static let standard: [String: String] = {
    var table: [String: String] = [:]
    for word: String in Phrase.all.flatMap(\.patterns).flatMap(\.words) { table[word] = word }
    for line: Substring in synonyms.split(separator: "\n") {
      let alike: [String] = words(in: line)
      for word: String in alike { table[word] = alike[0] }
    }
    return table
  }()

  /// Every single word that is known, for telling what a slip was meant to be.
  static var known: [String] { standard.keys.filter { !$0.contains("_") }.sorted() }

  /// The words that can start at a token: a synonym of several tokens, and the token alone.
  static func words(at start: Int, of tokens: [Token], isInflected: Bool) -> [Word] {
    let first: String = tokens[start].text
    var joined: [String] = isInflected && !fillers.contains(first) ? bases(of: first) : [first]
    let alone: String = joined.lazy.compactMap { standard[$0] }.first ?? first
    var found: [Word] = [(alone, start + 1)]
    for end: Int in (start + 1)..<min(tokens.count, start + longestSynonym) {
      joined = joined.flatMap { stem in bases(of: tokens[end].text).map { "\(stem)_\($0)" } }
      if let word: String = joined.lazy.compactMap({ standard[$0] }).first {
        found.insert((word, end + 1), at: 0)
      }
    }
    return found
  }

  /// The word, and what it may be an inflection of.
  private static func bases(of word: String) -> [String] {
    var found: [String] = [word]
    for ending: String in ["s", "es", "d", "ed", "ing", "ies", "ied"]
    where word.hasSuffix(ending == "d" ? "ed" : ending) && word.count > ending.count + 1 {
      let stem: String = String(word.dropLast(ending.count))
      found.append(ending.hasPrefix("ie") ? stem + "y" : stem)
      if ending == "ing" { found.append(stem + "e") }
      if ending.count > 1, stem.last == stem.dropLast().last {
        found.append(String(stem.dropLast()))
      }
    }
    return found
  }

  private static func words(in text: some StringProtocol) -> [String] {
    text.utf8.split { $0 <= 0x20 }.map { String(decoding: $0, as: UTF8.self) }
  }
}
