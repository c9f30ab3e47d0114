import { COMMON_KERNELS } from '../common/kernels';
import total from './total.wgsl?raw';

/** The tabs that the linear solver and the eigensolver share. */
export const SHARED_KERNELS = { 'total.wgsl': total, ...COMMON_KERNELS };
