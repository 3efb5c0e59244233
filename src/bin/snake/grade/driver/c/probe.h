/* What the probes call. Both the driver and the student's preprocessed text get this file, so it
 * may hold no preprocessor directive. trace.c defines the functions. */

enum __snake_type {
  __snake_type_other,
  __snake_type_bool,
  __snake_type_char,
  __snake_type_signed,
  __snake_type_unsigned,
  __snake_type_pointer,
  __snake_type_array
};

/* What a pointer or an array leads to. */
enum __snake_content { __snake_content_other, __snake_content_text, __snake_content_game };

void *__snake_start(void *frame, int probe);
void *__snake_probe(void *frame, int probe, enum __snake_type type, enum __snake_content content,
                    const volatile void *address, unsigned long size, long index);
