// glibc's base64. Its names are macros, which Swift cannot call.
#include <resolv.h>

static inline int popcue_encode_base64(const unsigned char *bytes, size_t count, char *text, size_t room) {
  return b64_ntop(bytes, count, text, room);
}

static inline int popcue_decode_base64(const char *text, unsigned char *bytes, size_t room) {
  return b64_pton(text, bytes, room);
}
