/* Comes before each of the student's files, and sends its use of the heap and of streams through
 * the driver. It includes no header, so the file's own feature macros still come first. */

#define malloc snake_malloc
#define calloc snake_calloc
#define realloc snake_realloc
#define reallocarray snake_reallocarray
#define free snake_free
#define strdup snake_strdup
#define strndup snake_strndup
#define asprintf snake_asprintf
#define getline snake_getline
#define getdelim snake_getdelim
#define strlen snake_strlen
#define strchr snake_strchr
#define strcat snake_strcat
#define fopen snake_fopen
#define fclose snake_fclose
#define exit snake_exit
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
 * `snake_answer` instead of its own. */
int snake_enter(int function, int character);
extern int snake_answer;
