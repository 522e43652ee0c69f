#include <stdio.h>
#include <unistd.h>
#include <moc.h>
#define WORLD MOC_COMM_WORLD
#define STOP 9

char data[512];
int size[] = {400, 400, 400,
              64, 64, 64, 200};

/* MOC_Bsend returns 0, or an error. */
void send(int i) {
  if (MOC_Bsend(data, size[i], MOC_BYTE,
                0, i, WORLD))
    printf("Message %d is lost\n", i);
}

int main(int argc, char **argv) {
  int me, count = -1;
  MOC_Status st;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(WORLD, &me);
  if (me == 1) {
    for (int i = 0; i < 6; i++) send(i);
    usleep(12);
    send(6);
    MOC_Send(0, 0, MOC_BYTE, 0, STOP,
             WORLD);
  } else {
    usleep(5); /* busy elsewhere */
    do {
      MOC_Recv(data, 512, MOC_BYTE, 1,
               MOC_ANY_TAG, WORLD, &st);
      count++;
    } while (st.MOC_TAG != STOP);
    printf("Got %d messages\n", count);
  }
  return MOC_Finalize();
}
