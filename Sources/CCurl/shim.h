#include <curl/curl.h>

// Swift cannot call a variadic function. `function` is the address of curl_easy_setopt.

static inline CURLcode whistle_curl_set_number(void *function, CURL *handle, CURLoption option, curl_off_t value) {
    CURLcode (*set)(CURL *, CURLoption, ...) = function;
    return option < CURLOPTTYPE_OFF_T ? set(handle, option, (long)value) : set(handle, option, value);
}

static inline CURLcode whistle_curl_set_pointer(void *function, CURL *handle, CURLoption option, const void *value) {
    return ((CURLcode (*)(CURL *, CURLoption, ...))function)(handle, option, value);
}

// `function` is the address of curl_easy_getinfo.
static inline CURLcode whistle_curl_get_number(void *function, CURL *handle, CURLINFO info, long *value) {
    return ((CURLcode (*)(CURL *, CURLINFO, ...))function)(handle, info, value);
}
