import Foundation
import KeyproofCommands

exit(Program.run(Array(CommandLine.arguments.dropFirst()), console: .standard()).rawValue)
