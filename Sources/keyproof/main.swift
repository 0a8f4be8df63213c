import KeyproofCommands

Program.main(Array(CommandLine.arguments.dropFirst()))
