import { Deque } from '@datastructures-js/deque';
import { MaxPriorityQueue, MinPriorityQueue, PriorityQueue } from '@datastructures-js/priority-queue';
import { Queue } from '@datastructures-js/queue';

Object.assign(globalThis, { Deque, MaxPriorityQueue, MinPriorityQueue, PriorityQueue, Queue });
