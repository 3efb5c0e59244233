/* Comes before each of the student's files, and sends its use of the heap and of streams through
 * the driver. It includes no header, so the file's own feature macros still come first. */

#define malloc judge_malloc
#define calloc judge_calloc
#define realloc judge_realloc
#define reallocarray judge_reallocarray
#define free judge_free
#define strdup judge_strdup
#define strndup judge_strndup
#define asprintf judge_asprintf
#define getline judge_getline
#define getdelim judge_getdelim
#define strlen judge_strlen
#define strchr judge_strchr
#define strcat judge_strcat
#define fopen judge_fopen
#define fclose judge_fclose
#define exit judge_exit
#define fork snake_fork

/* Under their own names, compilers know these even if their header was forgotten. */
void *malloc(__SIZE_TYPE__);
void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);
void *realloc(void *, __SIZE_TYPE__);
__SIZE_TYPE__ strlen(const char *);
char *strchr(const char *, int);
char *strcat(char *, const char *);
#ifndef __STRICT_ANSI__
char *strdup(const char *);
char *strndup(const char *, __SIZE_TYPE__);
#endif

/* Each function of the project starts by calling this. If it returns 1, the function returns
 * `judge_answer` instead of its own. */
int judge_enter(int function, int character);
extern int judge_answer;
