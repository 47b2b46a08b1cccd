import WhistleCLI
import WhistleServer

// A program of its own, because loading libmicrohttpd and its TLS library would slow the start of every command.
#if Server
    WhistleCommandLine.main(server: WebServer.run)
#else
    WhistleCommandLine.main()
#endif
