/// Lets a few threads at a time do something. The others queue, and are refused after a wait.
struct Gate: Sendable {
    private let vacancies: Monitor<Int>
    private let wait: Duration
    private let refusal: Refusal

    init(width: Int, wait: Duration, refusal: Refusal) {
        (vacancies, self.wait, self.refusal) = (Monitor(width), wait, refusal)
    }

    func pass<Result>(_ body: () throws -> Result) throws -> Result {
        let isAdmitted: Bool = vacancies.wait(atMost: wait) { vacancies in
            guard vacancies > 0 else { return false }
            vacancies -= 1
            return true
        }
        guard isAdmitted else { throw refusal }
        defer { vacancies.update(wakingAll: false) { $0 += 1 } }
        return try body()
    }
}
