/** What the editor says of CUDA's own words. */
export interface CudaWord {
  name: string;
  signature: string;
  text: string;
}

const TABLE = `
__global__ void kernel(…) | A kernel. The host launches it with kernel<<<blocks, threads>>>(…), and every thread runs it once.
__device__ | A function that kernels can call, or a variable in the GPU's memory.
__host__ | A function for the CPU. With __device__ beside it, both can call it.
__shared__ | Memory that the threads of one block share. It holds garbage until they write it.
__constant__ | A variable that kernels only read. The host fills it with cudaMemcpyToSymbol.
__managed__ | A variable that both the host and kernels can use.
__restrict__ | Promises that no other pointer leads to the same memory.
threadIdx | This thread's place in its block: .x, .y and .z.
blockIdx | This block's place in the grid: .x, .y and .z.
blockDim | How many threads a block has along .x, .y and .z.
gridDim | How many blocks the grid has along .x, .y and .z.
warpSize | 32: the threads that run in step, and can shuffle values.
dim3(x, y = 1, z = 1) | The sides of a block or of a grid.
__syncthreads() | Waits until every thread of the block is here. What they wrote before it, all can read after it.
__syncwarp() | The same for the threads of one warp.
__shfl_sync(mask, value, lane) | The value that another lane of this warp has.
__shfl_down_sync(mask, value, delta) | The value of the lane that is delta places further up this warp.
__shfl_up_sync(mask, value, delta) | The value of the lane that is delta places further down this warp.
__shfl_xor_sync(mask, value, bits) | The value of the lane whose number differs in those bits.
__ballot_sync(mask, condition) | A bit for each lane of this warp in which the condition holds.
__any_sync(mask, condition) | Whether the condition holds in any lane of this warp.
__all_sync(mask, condition) | Whether the condition holds in every lane of this warp.
atomicAdd(&target, value) | Adds as one step that no other thread can come between. Gives the old value.
atomicMin(&target, value) | Keeps the smaller whole number, as one step. Gives the old value.
atomicMax(&target, value) | Keeps the larger whole number, as one step. Gives the old value.
atomicExch(&target, value) | Stores a value, and gives the old one.
atomicCAS(&target, expected, value) | Stores a value only if the target holds what is expected. Gives the old value.
cudaMalloc(&pointer, bytes) | Allocates memory on the GPU. Only kernels may follow the pointer.
cudaMallocManaged(&pointer, bytes) | Allocates memory for both sides. Wait for a kernel before the host touches what it writes.
cudaMallocHost(&pointer, bytes) | Allocates pinned memory on the host. Free it with cudaFreeHost.
cudaFree(pointer) | Frees memory from cudaMalloc or cudaMallocManaged.
cudaMemcpy(target, source, bytes, direction) | Copies bytes, after all kernels so far have ended. The target comes first.
cudaMemcpyHostToDevice | For cudaMemcpy: from the CPU's memory to the GPU's.
cudaMemcpyDeviceToHost | For cudaMemcpy: from the GPU's memory to the CPU's.
cudaMemcpyToSymbol(variable, source, bytes) | Fills a __constant__ or __device__ variable.
cudaMemset(pointer, byte, bytes) | Sets every byte of some memory on the GPU.
cudaDeviceSynchronize() | Waits until all kernels so far have ended.
cudaGetLastError() | The latest error, such as a launch that failed, or cudaSuccess.
cudaGetErrorString(error) | An error in words.
cudaEventCreate(&event) | Makes an event, for timing.
cudaEventRecord(event) | Notes the time at which the GPU gets this far.
cudaEventSynchronize(event) | Waits until the GPU has got to an event.
cudaEventElapsedTime(&ms, start, stop) | The milliseconds between two events.
`;

export const CUDA_WORDS: CudaWord[] = TABLE.trim()
  .split('\n')
  .map((row) => {
    const [signature, text] = row.split(' | ');
    return { name: /\w+/.exec(signature)![0], signature, text };
  });
