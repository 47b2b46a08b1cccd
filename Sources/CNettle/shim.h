// Nettle's calls for Web Push, in terms of bytes: its own are macros over numbers of GMP, which Swift cannot use.
// A private key is 32 bytes, a point is its x and y in 64, and a signature is its r and s in 64.
#include <nettle/ecc-curve.h>
#include <nettle/ecdsa.h>
#include <nettle/gcm.h>
#include <nettle/hmac.h>
#include <nettle/version.h>
#include <stdbool.h>

// From Nettle 4 on, a digest is always whole, and its function takes no length.
#if NETTLE_VERSION_MAJOR >= 4
#define WHISTLE_DIGEST(function, context, size, output) function(context, output)
#else
#define WHISTLE_DIGEST(function, context, size, output) function(context, size, output)
#endif

/// `key` times `point`, or times the generator if that is null. False if either is not of the curve P-256.
static inline bool whistle_p256_multiply(const uint8_t *key, const uint8_t *point, uint8_t *product) {
    struct ecc_scalar scalar;
    struct ecc_point factor, result;
    mpz_t x, y;
    ecc_scalar_init(&scalar, nettle_get_secp_256r1());
    ecc_point_init(&factor, nettle_get_secp_256r1());
    ecc_point_init(&result, nettle_get_secp_256r1());
    nettle_mpz_init_set_str_256_u(x, 32, key);
    mpz_init(y);
    bool is_valid = ecc_scalar_set(&scalar, x);
    if (point) {
        nettle_mpz_set_str_256_u(x, 32, point);
        nettle_mpz_set_str_256_u(y, 32, point + 32);
        is_valid = is_valid && ecc_point_set(&factor, x, y);
    }
    if (is_valid) {
        point ? ecc_point_mul(&result, &scalar, &factor) : ecc_point_mul_g(&result, &scalar);
        ecc_point_get(&result, x, y);
        nettle_mpz_get_str_256(32, product, x);
        nettle_mpz_get_str_256(32, product + 32, y);
    }
    mpz_clears(x, y, NULL);
    ecc_point_clear(&result);
    ecc_point_clear(&factor);
    ecc_scalar_clear(&scalar);
    return is_valid;
}

/// ECDSA on a SHA-256 `digest`. False if `key` is not of the curve.
static inline bool whistle_p256_sign(
    const uint8_t *key, const uint8_t *digest, nettle_random_func *random, uint8_t *signature
) {
    struct ecc_scalar scalar;
    struct dsa_signature result;
    mpz_t number;
    ecc_scalar_init(&scalar, nettle_get_secp_256r1());
    dsa_signature_init(&result);
    nettle_mpz_init_set_str_256_u(number, 32, key);
    bool is_valid = ecc_scalar_set(&scalar, number);
    if (is_valid) {
        ecdsa_sign(&scalar, NULL, random, SHA256_DIGEST_SIZE, digest, &result);
        nettle_mpz_get_str_256(32, signature, result.r);
        nettle_mpz_get_str_256(32, signature + 32, result.s);
    }
    mpz_clear(number);
    dsa_signature_clear(&result);
    ecc_scalar_clear(&scalar);
    return is_valid;
}

/// HMAC with SHA-256. `output` gets 32 bytes.
static inline void whistle_hmac(const uint8_t *key, size_t key_size, const uint8_t *input, size_t size, uint8_t *output) {
    struct hmac_sha256_ctx mac;
    hmac_sha256_set_key(&mac, key_size, key);
    hmac_sha256_update(&mac, size, input);
    WHISTLE_DIGEST(hmac_sha256_digest, &mac, SHA256_DIGEST_SIZE, output);
}

/// AES-128-GCM with a nonce of 12 bytes. `output` gets `size` bytes and a tag of 16.
static inline void whistle_aes128_gcm(
    const uint8_t *key, const uint8_t *nonce, const uint8_t *input, size_t size, uint8_t *output
) {
    struct gcm_aes128_ctx cipher;
    gcm_aes128_set_key(&cipher, key);
    gcm_aes128_set_iv(&cipher, GCM_IV_SIZE, nonce);
    gcm_aes128_encrypt(&cipher, size, output, input);
    WHISTLE_DIGEST(gcm_aes128_digest, &cipher, GCM_DIGEST_SIZE, output + size);
}
