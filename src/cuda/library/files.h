// <stdio.h>. Files are the runtime's, and exist only in memory.

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define BUFSIZ 8192
#define _IONBF 2

int printf(const char* format, ...);
int fprintf(FILE* stream, const char* format, ...);
int sprintf(char* target, const char* format, ...);
int snprintf(char* target, size_t room, const char* format, ...);
int fscanf(FILE* stream, const char* format, ...);
int scanf(const char* format, ...);
FILE* fopen(const char* path, const char* mode);
int fclose(FILE* stream), fgetc(FILE* stream), fputc(int character, FILE* stream), ungetc(int character, FILE* stream);
int feof(FILE* stream), fseek(FILE* stream, long offset, int from);
long ftell(FILE* stream);
void clearerr(FILE* stream);
size_t fread(void* target, size_t size, size_t count, FILE* stream);
size_t fwrite(const void* source, size_t size, size_t count, FILE* stream);
// For string streams: a file with no name, and all its text. Without a target, only the text's length.
FILE* __open_text(const char* text, size_t length);
size_t __copy_text(FILE* stream, char* target);

int puts(const char* text) { return printf("%s\n", text); }
int fputs(const char* text, FILE* stream) { return fprintf(stream, "%s", text); }
int putc(int character, FILE* stream) { return fputc(character, stream); }
int putchar(int character) { return fputc(character, stdout); }
int getc(FILE* stream) { return fgetc(stream); }
int getchar() { return fgetc(stdin); }
char* fgets(char* target, int room, FILE* stream) {
  int length = 0;
  for (int character = 0; character != '\n' && length < room - 1 && (character = fgetc(stream)) != EOF;)
    target[length++] = character;
  if (length) target[length] = 0;
  return length ? target : 0;
}
void rewind(FILE* stream) { fseek(stream, 0, SEEK_SET); }
// A file that is not there is the only fault that a program can meet.
const char* strerror(int code) { return "No such file or directory"; }
void perror(const char* text) { fprintf(stderr, "%s: %s\n", text, strerror(errno)); }
int ferror(FILE* stream) { return 0; }
int fflush(FILE* stream) { return 0; }
void setbuf(FILE* stream, char* buffer) {}
int setvbuf(FILE* stream, char* buffer, int mode, size_t size) { return 0; }
enum { F_OK, X_OK, W_OK, R_OK = 4 };
int access(const char* path, int mode) {
  FILE* file = fopen(path, "r");
  return file ? fclose(file) : -1;
}
int mkdir(const char* path, int mode) { return 0; }

// A function that takes ... finds its arguments where the last such call has left them, and copies them at once.
struct va_list {
  long slots[2 * 32];
  int count, at;
};
void __take_arguments(va_list* list), __give_arguments(const va_list* list);
#define va_start(list, last) ((list) = __arguments)
#define va_copy(list, other) ((list) = (other))
#define va_arg(list, T) (*(T*)&(list).slots[2 * (list).at++])
#define va_end(list) ((void)0)
int __fprintf_given(FILE* stream, const char* format), __snprintf_given(char* target, size_t room, const char* format);
int vfprintf(FILE* stream, const char* format, va_list list) {
  __give_arguments(&list);
  return __fprintf_given(stream, format);
}
int vsnprintf(char* target, size_t room, const char* format, va_list list) {
  __give_arguments(&list);
  return __snprintf_given(target, room, format);
}
int vprintf(const char* format, va_list list) { return vfprintf(stdout, format, list); }
int vsprintf(char* target, const char* format, va_list list) { return vsnprintf(target, -1, format, list); }
