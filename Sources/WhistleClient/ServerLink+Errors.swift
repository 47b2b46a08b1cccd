import WhistleCore
import WhistleHTTP
import WhistleModel

extension ServerLink {
    /// A failed exchange in words for a person. Any other error stays as it is.
    func explain(_ error: any Error, of request: APIRequest) -> any Error {
        let remedy: String =
            request.http.isRepeatable
            ? "Check the network, and try again."
            : "The server may have done it all the same; look before you try again."
        if let rejection = error as? Rejection { return explain(rejection, ifCutOff: remedy) }
        return switch error as? HTTPError {
        case nil: error
        case .missingLibrary(let cause): WhistleError(.missingTool, "cannot use a server as the store: \(cause)")
        case .unreachable(let cause):
            WhistleError(
                .unreachable, "cannot reach \(address): \(cause)",
                remedy: "Is the address right, and the server running?")
        case .untrusted(let cause):
            WhistleError(
                .unreachable, "cannot trust the certificate of \(address): \(cause)",
                remedy: "If its owner made the certificate, get a copy and name that file in SSL_CERT_FILE.")
        case .notHTTP(let cause): notAWhistleServer(cause)
        case .broken(let cause):
            // A server with TLS hangs up on plain HTTP without a word.
            WhistleError(
                .unreachable, "the connection to \(address) broke: \(cause)",
                remedy: address.isEncrypted ? remedy : remedy + " A server with TLS needs https in its address.")
        case .silent: WhistleError(.unreachable, "\(address) does not answer", remedy: remedy)
        }
    }

    func notAWhistleServer(_ sign: String) -> WhistleError {
        WhistleError(
            .badServer, "\(address) is not a whistle server: \(sign)",
            remedy: "Check the address, and whether it begins with http or https.")
    }

    private func explain(_ rejection: Rejection, ifCutOff remedy: String) -> WhistleError {
        let status: Int = rejection.head.status
        let stated: WhistleError? = (try? Failure.decoded(fromJSON: rejection.body))?.cause
        if rejection.isBusy {
            return WhistleError(.storeBusy, "\(address) stayed busy: \(stated?.message ?? "status \(status)")")
        }
        if let stated { return stated.code == .unauthorized ? uninvited : stated }
        if rejection.isBadGateway {
            return WhistleError(
                .unreachable, "cannot reach the server behind \(address): status \(status)", remedy: remedy)
        }
        if let target = rejection.head.headers["location"] {
            return WhistleError(
                .badServer, "\(address) redirects to \(target.quoted), and a token follows no redirect",
                remedy: "If the server has moved, use its new address.")
        }
        guard status != 413 else {
            return WhistleError(.tooLarge, "a proxy before \(address) refuses a file this large")
        }
        return notAWhistleServer("it answers with status \(status)")
    }

    private var uninvited: WhistleError {
        let cause: String =
            token == nil
            ? "you are not logged in to \(address)"
            : "\(address) refuses the token: it was revoked, or is not for this server"
        return WhistleError(.unauthorized, cause, remedy: .logIn)
    }
}
