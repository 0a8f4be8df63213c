/// Which paths are protected. This stands in for a flag on each file.
enum PathList {
  typealias Entry = (path: String, place: MacStep.Place)

  /// The longest entry that holds a path decides.
  static let entries: [Entry] = paths.flatMap { place, paths in paths.map { ($0, place) } }

  /// Each leads to its namesake in /private. The link is protected, and the folder is not.
  static let links: [String] = ["etc", "tmp", "var"]

  /// Root may add to this folder, but what the system put there is protected.
  static let systemExtensions: String = "/System/Library/Extensions"

  /// What is surely protected comes first, since a mount is judged by the first entry that it hides.
  private static let paths: [(MacStep.Place, [String])] = [
    (
      .protected,
      ["/System", "/bin", "/sbin", "/usr"] + applications.map { "/Applications/\($0).app" }
    ),
    (
      .listedProtected,
      [
        "/Library/Preferences/SystemConfiguration/com.apple.Boot.plist", "/private/var/db/dyld",
        "/var/db/dyld",
      ]
    ),
    (.variable, ["/var", "/private/var"]),
    (.relisted, relisted),
    (.systemExtension, [systemExtensions]),
    (.extensions, ["/Library/Extensions"]),
    (.open, ["/usr/local", "/Applications", "/Library"]),
    (
      .listedOpen,
      ["/usr/libexec/cups", "/usr/share/man", "/private/var/folders", "/var/folders"]
        + ["Caches", "Speech", "User Template"].map { "/System/Library/\($0)" }
    ),
  ]

  private static let applications: [String] =
    [
      "App Store", "Automator", "Calculator", "Calendar", "Chess", "Contacts", "Dashboard",
      "Dictionary", "DVD Player", "FaceTime", "Font Book", "Game Center", "Image Capture",
      "Launchpad", "Mail", "Maps", "Messages", "Mission Control", "Notes", "Photo Booth",
      "Photos", "Preview", "QuickTime Player", "Reminders", "Safari", "Stickies",
      "System Preferences", "TextEdit", "Time Machine",
    ]
    + [
      "Activity Monitor", "AirPort Utility", "Audio MIDI Setup", "Bluetooth File Exchange",
      "Boot Camp Assistant", "ColorSync Utility", "Console", "Digital Color Meter", "Disk Utility",
      "Feedback Assistant", "Grab", "Grapher", "Keychain Access", "Migration Assistant",
      "Script Editor",
      "System Information", "Terminal", "VoiceOver Utility",
    ].map { "Utilities/\($0)" }

  /// The list of a release from 10.12 to 10.15 reverses what that of 10.11 says of these.
  private static let relisted: [String] =
    [
      "/usr/share/snmp", "/System/Library/Caches/com.apple.kext.caches",
      "/System/Library/CoreServices/Photo Library Migration Utility.app",
      "/System/Library/Templates/Data", "/System/Volumes/Data",
    ]
    + [
      "Apple", "Application Support/com.apple.TCC", "CoreAnalytics",
      "Filesystems/NetFSPlugins/Staged", "Filesystems/NetFSPlugins/Valid",
      "Frameworks/iTunesLibrary.framework", "GPUBundles", "MessageTracer", "Preferences/Audio/Data",
      "StagedDriverExtensions", "StagedExtensions", "Updates",
    ].map { "/Library/\($0)" }
    + [
      "Books", "Home", "iBooks", "iTunes", "News", "Siri", "Stocks", "Utilities/Screenshot",
      "VoiceMemos",
    ].map { "/Applications/\($0).app" }
}
