#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <nm_launcher_interface.h>
#include <nm_onesided_interface.h>

struct job { int n, id; uintptr_t slot; };
nm_session_t s;
nm_onesided_t os;
nm_gate_t peer;
int queue, squares[3];

void boss(void) {
  nm_sr_recv(s, peer, 0, &queue, 4);
  for (int i = 0; i < 3; i++) {
    struct job job = {i + 4, i,
        (uintptr_t)&squares[i]};
    nm_onesided_queue_enqueue(os, peer,
        queue, &job, sizeof job);
  }
  for (int i = 0; i < 3; i++) {
    int id;
    nm_onesided_target_request_t t;
    nm_onesided_target_irecv(os, peer,
        &id, 4, &t);
    nm_onesided_target_wait(&t);
  }
  printf("%d %d %d\n",
      squares[0], squares[1], squares[2]);
}

void work(struct job *job) {
  int square = job->n * job->n;
  nm_onesided_request_t r;
  nm_onesided_iput_with_target(os, peer,
      &square, 4, job->slot,
      &job->id, 4, &r);
  nm_onesided_req_wait(&r);
}

void worker(void) {
  queue = nm_onesided_queue_create(os);
  nm_sr_send(s, peer, 0, &queue, 4);
  for (int done = 0; done < 3;) {
    struct job *job;
    job = nm_onesided_queue_dequeue(os,
        queue);
    if (job == NULL) continue;
    usleep(5);
    work(job);
    free(job);
    done++;
  }
}

int main(int argc, char **argv) {
  int me;
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(1 - me, &peer);
  nm_session_open(&s, "lesson");
  nm_onesided_init(s, &os);
  if (me == 0) boss();
  else worker();
  nm_onesided_finalize(os);
  nm_launcher_exit();
  return 0;
}
