#include <curl/curl.h>

static const long popcue_digest = CURLAUTH_DIGEST;

// Swift cannot call a variadic function, so there is one of these for each type of option and of answer.

static inline CURLcode popcue_set_number(CURL *handle, CURLoption option, long value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLcode popcue_set_pointer(CURL *handle, CURLoption option, const void *value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLcode popcue_set_callback(CURL *handle, CURLoption option, curl_write_callback value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLcode popcue_set_blob(CURL *handle, CURLoption option, const char *text, size_t length) {
  struct curl_blob blob = {(void *)text, length, CURL_BLOB_COPY};
  return curl_easy_setopt(handle, option, &blob);
}

static inline long popcue_status(CURL *handle) {
  long status = 0;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

static inline const char *popcue_redirect(CURL *handle) {
  char *url = NULL;
  curl_easy_getinfo(handle, CURLINFO_REDIRECT_URL, &url);
  return url;
}
