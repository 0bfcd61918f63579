#define _GNU_SOURCE
#include "CPopcueSystem.h"

#include <langinfo.h>

locale_t popcue_environment_locale(void) {
  // The two are loaded one by one, so that a missing one does not take the other with it.
  locale_t language = newlocale(LC_MESSAGES_MASK, "", NULL);
  locale_t both = newlocale(LC_TIME_MASK, "", language);
  return both ? both : language;
}

const char *popcue_time_locale_name(void) { return nl_langinfo(_NL_LOCALE_NAME(LC_TIME)); }

int popcue_first_weekday(void) {
  // The first item is a date, held in the pointer itself, from which the second counts. It is a Sunday or a Monday.
  union {
    char *text;
    unsigned int date;
  } origin = {nl_langinfo(_NL_TIME_WEEK_1STDAY)};
  int from_sunday = (origin.date == 19971201) + nl_langinfo(_NL_TIME_FIRST_WEEKDAY)[0] - 1;
  return (from_sunday + 6) % 7 + 1;
}
