import WhistleCLI

WhistleCommandLine.main()
